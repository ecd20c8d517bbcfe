"""What every format of transcript is read into."""

import heapq
import math
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from lexadapt.core.errors import shown
from lexadapt.core.files import decode_lines, line_error

_CLOCK = re.compile(r"(?:(\d{1,6}):)?(\d{1,6}):(\d\d?(?:\.\d{1,9})?)")
_MOST_CHANNELS = 100


class TimedWord(NamedTuple):
    text: str
    start: float
    end: float


class Turn(NamedTuple):
    file: str
    line: int  # or its number, in a format without lines
    text: str
    speaker: str | None = None
    start: float | None = None  # in seconds
    end: float | None = None
    timed: tuple[TimedWord, ...] = ()
    recording: str | None = None  # where a file holds several
    # What only its own format understands: CoNLL-U's lines, or its place in a tier.
    origin: Any = None


@dataclass
class Source:
    """An open transcript, and what the user said of it."""

    path: Path
    stream: IO[bytes]
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    text_column: str | None = None
    # Whether the next line would have to be waited for, as from a live recogniser.
    is_idle: Callable[[], bool] = lambda: False
    head: tuple[tuple[int, str], ...] = ()  # lines that were read to tell the format
    rest: Iterator[tuple[int, str]] | None = None
    document: Any = None  # left by a format that can be written back

    def lines(self) -> Iterator[tuple[int, str]]:
        yield from self.head
        yield from self.rest or self.lines_from_stream()

    def lines_from_stream(self) -> Iterator[tuple[int, str]]:
        return decode_lines(self.stream, self.path, self.encoding)


def seconds(text: str, path: Path, line: int) -> float:
    """From `2.25`, `2,25`, `0:02.25` or `00:00:02,250`."""
    try:
        if ":" not in text:
            value = float(text.replace(",", "."))
        elif clock := _CLOCK.fullmatch(text.replace(",", ".")):
            value = round(3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3]), 6)
        else:
            raise ValueError
        if not math.isfinite(value) or abs(value) > 1e12:
            raise ValueError
    except ValueError:
        raise line_error(path, line, f"{shown(text)} is no time in seconds") from None
    return value


def in_order_of_time(path: Path, turns: Iterable[tuple[str, Turn]]) -> Iterator[Turn]:
    """Merges the channels of each recording, which files list one after the other.

    They wait in a temporary file of our own, so that memory stays flat.
    """
    for _, recording in groupby(turns, lambda pair: pair[1].recording):
        with ExitStack() as stack:
            spools: dict[str, IO[bytes]] = {}
            for channel, turn in recording:
                if channel not in spools:
                    if len(spools) == _MOST_CHANNELS:
                        raise line_error(path, turn.line, f"over {_MOST_CHANNELS} channels")
                    spools[channel] = stack.enter_context(tempfile.SpooledTemporaryFile(1 << 20))
                spools[channel].write(
                    pickle.dumps((*turn[:6], list(map(tuple, turn.timed)), turn.recording))
                )
            yield from heapq.merge(
                *map(_unspool, spools.values()), key=lambda turn: turn.start or 0
            )


def _unspool(spool: IO[bytes]) -> Iterator[Turn]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        *own, timed, recording = pickle.load(spool)
        yield Turn._make([*own, tuple(map(TimedWord._make, timed)), recording, None])
