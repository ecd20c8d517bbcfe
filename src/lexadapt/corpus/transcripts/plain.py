"""Plain text, a turn a line."""

import re
from collections.abc import Iterator

from lexadapt.corpus.transcripts.speakers import with_speakers
from lexadapt.corpus.transcripts.turn import Source, Turn, seconds

# As Whisper prints its segments.
_TIMES = re.compile(r"\s*\[(\d[\d:.,]+)\s*-->\s*(\d[\d:.,]+)\]\s*")


def read_as_it_is(source: Source) -> Iterator[Turn]:
    file = str(source.path)
    return (Turn(file, number, line.strip()) for number, line in source.lines() if line.strip())


def read(source: Source) -> Iterator[Turn]:
    turns = (_timed(turn, source) for turn in read_as_it_is(source))
    return with_speakers(turns, source.is_idle)


def _timed(turn: Turn, source: Source) -> Turn:
    if turn.text[0] != "[" or not (found := _TIMES.match(turn.text)):
        return turn
    start, end = (seconds(time, source.path, turn.line) for time in found.groups())
    return turn._replace(text=turn.text[found.end() :], start=start, end=end)
