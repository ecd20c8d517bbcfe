"""Tokenised text as word numbers, a block at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.io.outputs import write_lines
from lexadapt.text.privacy import disguised

# Ends each sentence. The tokeniser never yields it, as it would split off the brackets.
BOUNDARY = "</s>"


class Texts(NamedTuple):
    """Tokenised text, a sentence a line."""

    written: Path | None
    speech: Path | None = None

    def files(self) -> list[Path]:
        return [file for file in self if file]


def write_speech(turns: Iterable[Sequence[str]], path: Path) -> None:
    """Writes turns as tokenised text, where spaces part words and so no word holds one."""
    lines = (" ".join([disguised("".join(word.split())) for word in turn]) for turn in turns)
    write_lines(path, lines)
    if not path.stat().st_size:
        raise LexadaptError("the untagged transcripts hold no word")


def blocks(files: Iterable[Path]) -> Iterator[str]:
    """Whole sentences, a few megabytes at a time, each closed by BOUNDARY."""
    for file in files:
        with file.open(encoding="utf-8") as stream:
            while lines := stream.readlines(1 << 22):
                yield "".join(lines).replace("\n", f" {BOUNDARY} ")


def count_forms(files: Iterable[Path]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for block in blocks(files):
        counts.update(block.split())
    return counts


def lower_counts(forms: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts[form.lower()] += count
    return counts


def numbered(files: Iterable[Path], index: Mapping[str, int], unknown: int) -> Iterator[np.ndarray]:
    for block in blocks(files):
        words = block.lower().split()
        yield np.fromiter(map(index.get, words, repeat(unknown)), np.int32, len(words))
