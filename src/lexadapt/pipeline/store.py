"""Artefacts, each in a folder named by a key: the digest of all that it is made from.

So a changed setting, input or piece of code gives another folder, and an equal one the same.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from lexadapt.pipeline.digests import Digests

# Says in words what the folder holds. It is written last, so it also says that it is whole.
ABOUT = "about.txt"
_JOBS = "lexadapt.pipeline.jobs"


class Needs(NamedTuple):
    """What to ask a cluster for: a base, and so much more for each megabyte of input."""

    megabytes: tuple[float, float] = (1000, 10)
    minutes: tuple[float, float] = (10, 0)
    threads: int = 1
    parallel_seeds: int = 1  # with a thread and the memory for each, if there are cores to spare
    gpu: bool = False


class Source(NamedTuple):
    """A user's file. It counts by its content, not by its path."""

    path: Path
    identity: str
    download: "Step | None" = None


@dataclass(frozen=True, eq=False)
class Step:
    rule: str
    key: str
    folder: Path
    job: str
    about: str
    arguments: Mapping[str, Any]  # the key covers these,
    extras: Mapping[str, Any]  # and not these, which cannot change the result
    needs: Needs
    after: Sequence["Step"]  # to wait for, though nothing of theirs is read
    is_due: bool  # even if its folder is whole
    logs: list[Path] = field(default_factory=list)  # links for people to find its log by

    @property
    def done(self) -> Path:
        return self.folder / ABOUT

    def inputs(self) -> list["Step"]:
        return [item for item in _leaves(self.arguments) if isinstance(item, Step)]

    def waits_for(self) -> list["Step"]:
        downloads = (item.download for item in _leaves(self.arguments) if isinstance(item, Source))
        return [*self.after, *filter(None, downloads)]

    def input_megabytes(self) -> float:
        """Of what exists by now."""
        files = [item.path for item in _leaves(self.arguments) if isinstance(item, Source)]
        files += [file for step in self.inputs() for file in step.folder.glob("*")]
        return sum(file.stat().st_size for file in set(files) if file.is_file()) / 2**20

    def order(self) -> dict[str, Any]:
        """All that its job is told, as plain data."""
        place = _plain(
            {**self.arguments, **self.extras}, lambda s: str(s.folder), lambda s: str(s.path)
        )
        logs = list(map(str, self.logs))
        return {
            "job": self.job,
            "about": self.about,
            "folder": str(self.folder),
            "logs": logs,
            "arguments": place,
        }


class Store:
    def __init__(self, root: Path, digests: Digests) -> None:
        self.root, self.digests = root, digests
        self.steps: dict[str, Step] = {}
        self._code: dict[tuple[str, ...], str] = {}

    def add(
        self,
        rule: str,
        job: str,
        arguments: Mapping[str, Any],
        *,
        about: str,
        log: Path,
        name: str = "",
        code: Sequence[str] | None = (),
        extras: Mapping[str, Any] | None = None,
        needs: Needs = Needs(),  # noqa: B008 (a tuple)
        after: Sequence[Step] = (),
        is_due: bool = False,
    ) -> Step:
        """`code` lists the modules that the job loads by name. With None, no code counts."""
        modules = () if code is None else (f"{_JOBS}.{job.partition(':')[0]}", *code)
        if modules not in self._code:
            self._code[modules] = self.digests.of_code(*modules)
        hashed = [
            job,
            self._code[modules],
            _plain(arguments, lambda s: s.key, lambda s: s.identity),
        ]
        digest = hashlib.sha256(json.dumps(hashed).encode()).hexdigest()
        key = f"{name or job.partition(':')[2]}-{digest[:12]}"
        if key not in self.steps:
            rule = "on_gpu" if needs.gpu else rule
            folder = self.root / rule / key
            self.steps[key] = Step(
                rule,
                key,
                folder,
                f"{_JOBS}.{job}",
                about,
                arguments,
                extras or {},
                needs,
                after,
                is_due,
            )
        if log not in (step := self.steps[key]).logs:
            step.logs.append(log)
        return step


def _plain(value: Any, step: Callable[[Step], str], source: Callable[[Source], str]) -> Any:
    if isinstance(value, Step):
        return step(value)
    if isinstance(value, Source):
        return source(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return {str(key): _plain(item, step, source) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, step, source) for item in value]
    return str(value) if isinstance(value, Path) else value


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list | tuple) and not isinstance(value, Source):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(item)
    else:
        yield value
