"""Whole calls, set aside to measure models on. Later rounds of `select` never draw from them."""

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

    @classmethod
    def of(cls, cuts: Sequence[Cut]) -> Self:
        text = " ".join(one_line(cut.turn.text) for cut in cuts)
        checksum = hashlib.sha256(text.encode()).hexdigest()[:16]
        return cls(os.path.realpath(cuts[0].turn.file), cuts[0].turn.recording or "", checksum)

    def row(self, workbook: Path) -> list[str]:
        return [relative_path(self.file, workbook.parent.resolve()), *self[1:]]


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
        for file, recording, checksum, *_ in ([*row, "", ""] for row in rows):
            calls.append(Call(os.path.realpath(path.parent / file), recording, checksum))
        if rows:
            logger.info("leaving out the %s of %s", counted(len(rows), "call(s)"), path.name)
    return calls


def outside(cuts: Iterable[Cut], set_aside: Sequence[Call]) -> Iterator[Cut]:
    """Yields the turns of all other calls."""
    if not set_aside:
        yield from cuts
        return
    places, checksums = {call[:2] for call in set_aside}, {call.checksum for call in set_aside}
    for turns in by_call(cuts):
        call = Call.of(turns)
        if call[:2] not in places and call.checksum not in checksums:
            yield from turns


def draw_calls(sizes: Sequence[int], budget: int) -> list[int]:
    """Returns the positions of random calls, of `budget` words at most. It never takes all."""
    if len(sizes) < 2:
        raise LexadaptError(
            "a check set takes whole calls that no earlier round drew from, so it needs two or more"
        )
    drawn: list[int] = []
    for position in random.Random(0).sample(range(len(sizes)), len(sizes)):
        if 0 < sizes[position] <= budget and len(drawn) < len(sizes) - 1:
            drawn.append(position)
            budget -= sizes[position]
    if not drawn:
        shortest = min(filter(None, sizes), default=0)
        raise LexadaptError(
            f"a check set takes whole calls, and the shortest has {shortest:,} words: raise --words"
        )
    return sorted(drawn)
