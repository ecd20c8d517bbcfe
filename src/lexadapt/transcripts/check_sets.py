"""Calls, or stretches of them, set aside to measure models on. `select` never draws from them."""

import hashlib
import logging
import os
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import relative_path, suffix_of
from lexadapt.io.folders import counted, expand
from lexadapt.text.characters import one_line
from lexadapt.transcripts.corrections.workbook import calls_set_aside
from lexadapt.transcripts.cutting import Cut

logger = logging.getLogger(__name__)


class Call(NamedTuple):
    """A check set knows a call by its place, in case it is corrected, and by its text, if moved."""

    file: str
    recording: str
    checksum: str
    # Of a stretch: how many of the call's letters come before it, and before its end.
    first: int = 0
    end: int | None = None

    @classmethod
    def of(cls, cuts: Sequence[Cut]) -> Self:
        text = " ".join(one_line(cut.turn.text) for cut in cuts)
        checksum = hashlib.sha256(text.encode()).hexdigest()[:16]
        return cls(os.path.realpath(cuts[0].turn.file), cuts[0].turn.recording or "", checksum)

    def row(self, workbook: Path) -> list[str]:
        stretch = [] if self.end is None else [str(self.first), str(self.end)]
        return [relative_path(self.file, workbook.parent.resolve()), *self[1:3], *stretch]


def described(calls: Sequence[Call]) -> str:
    whole = sum(call.end is None for call in calls)
    counts = (whole, "call(s)"), (len(calls) - whole, "part(s) of a call")
    return " and ".join(counted(*count) for count in counts if count[0])


def letters_of(cut: Cut) -> int:
    """Counts what stays the same however a model cuts the words."""
    return sum(map(str.isalnum, "".join([token.surface for token in cut.tokens] or cut.words)))


def by_call(cuts: Iterable[Cut]) -> Iterator[list[Cut]]:
    for _, call in groupby(cuts, lambda cut: (cut.turn.file, cut.turn.recording)):
        yield list(call)


def set_aside_earlier(after: Iterable[Path], output: Path) -> list[Call]:
    """Returns the calls of the check sets among `after`, and of those in the output's folder."""
    named = [path for path in expand(after) if suffix_of(path) == ".xlsx" and path.is_file()]
    calls = []
    for path in dict.fromkeys(map(Path.resolve, [*named, *sorted(output.parent.glob("*.xlsx"))])):
        rows = []
        with suppress(LexadaptError):  # any other workbook may lie there
            rows = calls_set_aside(path) if path != output.resolve() else []
        for file, recording, checksum, first, end, *_ in ([*row, *[""] * 4] for row in rows):
            call = Call(os.path.realpath(path.parent / file), recording, checksum)
            is_stretch = first.isdecimal() and end.isdecimal()
            calls.append(call._replace(first=int(first), end=int(end)) if is_stretch else call)
        if rows:
            logger.info("leaving out the %s of %s", described(calls[-len(rows) :]), path.name)
    return calls


def is_set_aside(call: Call, set_aside: Sequence[Call]) -> bool:
    """Takes a stretch of a call."""
    return any(
        (other[:2] == call[:2] or other.checksum == call.checksum)
        and (other.end is None or (call.first < other.end and other.first < (call.end or 0)))
        for other in set_aside
    )


def draw(sizes: Sequence[int], budget: int) -> list[int]:
    """Returns the positions of random calls or stretches, of `budget` words at most; never all."""
    drawn: list[int] = []
    for position in random.Random(0).sample(range(len(sizes)), len(sizes)):
        if 0 < sizes[position] <= budget and len(drawn) < len(sizes) - 1:
            drawn.append(position)
            budget -= sizes[position]
    return sorted(drawn)
