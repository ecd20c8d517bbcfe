"""Where `tag` writes, and what it may replace there."""

import os
import stat
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from lexadapt.core.errors import LexadaptError, raise_all
from lexadapt.io.files import suffix_of
from lexadapt.io.folders import short_names
from lexadapt.io.outputs import STDOUT, check_output, is_stream
from lexadapt.io.replacing import Guard, is_output_of, refusal, remember, would_lose

SUFFIXES = {
    "conllu": ".conllu",
    "jsonl": ".jsonl",
    "tsv": ".tsv",
    "vrt": ".vrt",
    "textgrid": ".TextGrid",
    "elan": ".eaf",
    "chat": ".cha",
    "xlsx": ".xlsx",
}
TIERED = ("textgrid", "elan")  # people correct these, so none is ever replaced
ONE_FOR_EACH = (*TIERED, "chat")  # a file of these holds one recording


class Destination(NamedTuple):
    path: Path
    kind: str
    is_folder: bool

    @classmethod
    def of(cls, output: str, kind: str | None, inputs: Sequence[Path]) -> Self:
        """Takes the options as they were typed."""
        path = Path(output)
        is_many = len(inputs) > 1 or any(map(Path.is_dir, inputs))
        is_folder = path.is_dir() or output.endswith(("/", "\\"))
        is_folder |= is_many and not path.suffix and path != STDOUT and not path.exists()
        return cls(path, kind or ("conllu" if is_folder else _kind_of(path)), is_folder)

    def targets(self, files: Sequence[Path]) -> dict[Path, Path]:
        """Returns each input's output, in a folder."""
        names = short_names(files)
        return {file: self.path / (names[file] + SUFFIXES[self.kind]) for file in files}

    def being_written(self, inputs: list[Path]) -> list[Path]:
        """Returns those of the inputs that this very run writes to."""
        files = list(filter(Path.is_file, inputs))
        if is_stream(self.path):
            redirected = _redirected_file()
            return [
                file for file in files if redirected and os.path.samestat(redirected, file.stat())
            ]
        if not self.is_folder:
            same = (file for file in files if self.path.exists() and file.samefile(self.path))
            return [file for file in same if is_output_of("tag", file)]
        namesakes, folder = defaultdict(list), self.path.resolve()
        for file in files:
            namesakes[file.name.partition(".")[0]].append(file)
        return [
            file
            for group in namesakes.values()
            for file in group
            if file.suffix == SUFFIXES[self.kind]
            and file.resolve().is_relative_to(folder)
            and is_output_of("tag", file)
            and any(is_output_of("tag", file, source) for source in group if source != file)
        ]

    def check(self, files: Sequence[Path], others: Sequence[Path | None], force: bool) -> Guard:
        """Refuses an output that cannot be written, or that holds someone's work."""
        guard = Guard(self.targets(files).values() if self.is_folder else [self.path])
        check_output(self.path, [*files, *others], self.is_folder)
        if not self.is_folder:
            raise_all([] if force else self._objections(self.path, None))
            return guard
        inputs = {path.resolve() for path in (*files, *others) if path}
        objections = []
        for file, target in self.targets(files).items():
            if target.exists():
                check_output(target, inputs & {target.resolve()})
                objections += [] if force else self._objections(target, file)
        raise_all(objections)
        return guard

    def _objections(self, target: Path, source: Path | None) -> list[LexadaptError]:
        if is_stream(target) or not would_lose(target) or is_output_of("tag", target, source):
            return []
        if suffix_of(target) in (".eaf", ".textgrid"):
            return [refusal(target, "may hold corrections")]
        if source and is_output_of("tag", target):
            return [refusal(target, f"was written for another input than {source}")]
        return [refusal(target, "is not as `tag` wrote it")]

    def remember(self, digest: str, target: Path, source: Path | None) -> None:
        """Notes an output, so that a rerun may replace it."""
        is_kept = _redirected_file() if target == STDOUT else not is_stream(target)
        if is_kept and self.kind not in TIERED:
            remember("tag", digest, target, source)


def _kind_of(output: Path) -> str:
    kinds = {suffix.lower(): kind for kind, suffix in SUFFIXES.items()}
    if (suffix := suffix_of(output)) in (".csv", ".json", ".xls", ".srt", ".vtt", ".trs"):
        raise LexadaptError(f"{output}: `tag` writes {', '.join(SUFFIXES)}. Choose with --to")
    return kinds.get(suffix, "conllu")


def _redirected_file() -> os.stat_result | None:
    """Returns the file that the shell sends standard output to, if it is one."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdout.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None
