"""Times in seconds, and turns in the order of their times."""

import heapq
import math
import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import IO

from lexadapt.core.errors import shown
from lexadapt.io.files import line_error
from lexadapt.transcripts.turn import RawTurn

# A fourth field counts the frames of a video. Their rate is not given, so they are left out.
# pandas writes the days too.
_CLOCK = re.compile(r"(?:0 days )?(?:(\d{1,6}):)?(\d{1,6}):(\d\d?(?:\.\d{1,9})?)(?:[:;]\d\d)?")
_MOST_CHANNELS = 100


def seconds(text: str, path: Path, line: int) -> float:
    """Reads `2.25`, `2,25`, `0:02.25`, `00:00:02,250` or `00:00:02:06`."""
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


def in_order_of_time(path: Path, turns: Iterable[tuple[str, RawTurn]]) -> Iterator[RawTurn]:
    """Merges the channels of each recording, which files list one after the other.

    They wait in a private temporary file, so that memory stays flat.
    """
    for _, recording in groupby(turns, lambda pair: pair[1].recording):
        with ExitStack() as stack:
            spools: dict[str, IO[bytes]] = {}
            for channel, turn in recording:
                if channel not in spools:
                    if len(spools) == _MOST_CHANNELS:
                        raise line_error(path, turn.line, f"over {_MOST_CHANNELS} channels")
                    spools[channel] = stack.enter_context(tempfile.SpooledTemporaryFile(1 << 20))
                spools[channel].write(pickle.dumps(turn))
            yield from heapq.merge(
                *map(_unspool, spools.values()), key=lambda turn: turn.start or 0
            )


def _unspool(spool: IO[bytes]) -> Iterator[RawTurn]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)
