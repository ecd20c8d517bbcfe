"""What SRT and WebVTT share: lines of times, each followed by its text.

pysubs2 and webvtt-py read a file whole, and lose or misplace the text of irregular cues.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from lexadapt.core.limits import MAX_SENTENCE_WORDS
from lexadapt.io.files import line_error
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source, TimedWord

TIMES = re.compile(r"\s*(\d+:[\d:.,]+)\s*-+>\s*(\d+:[\d:.,]+)(?:\s.*)?")
_BROKEN_TIMES = re.compile(r"\s*\S*\d:\S*\s*-->|\s*\S*\s*-->\s*\d+:")
# Teams pads no field with zeros, so its 0:0:6.80 is 6 s and 80 ms.
_UNPADDED = re.compile(r":\d:")
_STYLE = re.compile(
    r"<rt>[^<>]*</rt>|</?(?:[ibusc]|font|ruby|lang|v|span)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}",
    re.IGNORECASE,
)


class Cue(NamedTuple):
    line: int
    start: float
    end: float
    lines: list[str]  # all up to the next line of times, blank ones too
    is_last: bool
    timed: tuple[TimedWord, ...] = ()
    is_of_teams: bool = False  # which has the speaker on the first of its lines


def read_cues(source: Source) -> Iterator[tuple[list[str], Cue | None]]:
    """First the lines before any cue, with None; then each cue."""
    cue: Cue | None = None
    lines: list[str] = []
    is_unpadded = False
    for number, line in source.lines():
        if "->" in line and (times := TIMES.fullmatch(line)):
            yield lines, cue
            is_unpadded = is_unpadded or bool(_UNPADDED.search(times[1]))
            clocks = map(_padded, times.groups()) if is_unpadded else times.groups()
            start, end = (seconds(clock, source.path, number) for clock in clocks)
            cue = Cue(number, start, end, lines := [], is_last=False, is_of_teams=is_unpadded)
        elif "-->" in line and _BROKEN_TIMES.match(line):
            raise line_error(
                source.path, number, "expected times, as in 00:00:01,500 --> 00:00:02,250"
            )
        elif len(lines) > MAX_SENTENCE_WORDS:
            raise line_error(source.path, number, "no line of times for over 10,000 lines")
        else:
            lines.append(line.strip())
    yield lines, cue._replace(is_last=True) if cue else None


def _padded(clock: str) -> str:
    return re.sub(r"(?<=[.,])\d+$", lambda milliseconds: milliseconds[0].zfill(3), clock)


def unstyled(text: str) -> str:
    if "<" in text or "{" in text:
        text = _STYLE.sub("", text)
    return re.sub(r"&#?\w{1,9};", lambda entity: html.unescape(entity[0]), text).strip()
