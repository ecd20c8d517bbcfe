"""A planned job: what it reads, what it is told, and the fingerprint of all that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from lexadapt.pipeline.digests import Digests, fingerprint, version_of

_JOBS = "lexadapt.pipeline.jobs"


class File(NamedTuple):
    """A job's input. Its fingerprint is that of its content, or of the job that makes it."""

    path: Path
    fingerprint: str
    is_data: bool = False  # a user's file or a download, whose date tells nothing


@dataclass(frozen=True, eq=False)
class Job:
    function: str  # as module:name, under `jobs/`
    digests: Digests
    output: Path  # the main one, as its rule declares it
    inputs: Mapping[str, File | Sequence[File] | None] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    code: Sequence[str] = ()  # the modules that the function loads by name
    libraries: Sequence[str] = ()
    # Jobs that differ only in what follows have one fingerprint, so one can stand for the other.
    seeds: Sequence[int] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # arguments that change no result
    encoding_key: str | None = None  # of the config, for a file that does not decode
    threads: int = 1
    on_gpu: bool = False
    leaves_record: bool = True  # false for what runs only once, or every time

    def files(self, name: str) -> list[File]:
        """Returns one named input as a list, which is empty if this job goes without it."""
        given = self.inputs.get(name)
        return [given] if isinstance(given, File) else list(given or ())

    def file(self, path: Path | None = None) -> File:
        """Returns its main output, or another of its outputs, as the input of a later job."""
        return File(path or self.output, self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        inputs = {name: [file.fingerprint for file in self.files(name)] for name in self.inputs}
        return fingerprint([self.function, self._made_with, inputs])

    @cached_property
    def _made_with(self) -> dict[str, Any]:
        module = f"{_JOBS}.{self.function.partition(':')[0]}"
        return {
            "settings": to_jsonable_python(self.settings),
            "code": self.digests.of_code(module, *self.code),
            "libraries": {name: version_of(name) for name in self.libraries},
        }

    @property
    def stamp(self) -> str:
        """What its record holds once it has run."""
        return " ".join(map(str, [self.fingerprint, *self.seeds]))

    def params(self, record: Path | None) -> dict[str, Any]:
        """Returns one plain dict, as Snakemake notices no change in any other kind of object."""
        return {
            "function": f"{_JOBS}.{self.function}",
            **self._made_with,
            "details": to_jsonable_python({**self.details, "seeds": self.seeds}),
            "encoding_key": self.encoding_key,
            "stamp": self.stamp,
            "record": str(record) if record else None,
        }
