"""Times and line numbers at the start of a line of plain text."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Brackets, RawTurn

TIME = r"\d{1,3}:\d\d?:\d\d?(?:[.,]\d{1,3}|[:;]\d\d)?|\d{1,3}:\d\d(?:[.,]\d{1,3})?"
MOST = 0.8  # of the turns: what opens so many is part of the layout, and was not said
_HALF_A_DAY = 12 * 3600
_SECONDS = r"\d{1,6}\.\d{1,3}"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]"
_STAMP = re.compile(
    rf"(?P<opening>[\[(])?\s*(?:{_DATE})?"
    rf"(?P<start>{TIME}|{_SECONDS}(?=s?[\s,>–-]+{_SECONDS}))s?(?:\s?(?P<half>[AP]M)\b)?"
    rf"(?:\s*(?P<link>-+>|[-–]|[, ](?=\s*{_SECONDS}))\s*(?P<end>{TIME}|{_SECONDS})s?)?"
    r"(?(opening)\s*[\])]|(?=[\s:]|$))\s*(?:[-–|:](?:\s+|$))?"
)
_BEFORE_A_LABEL = re.compile(r"[^\s:]+(?: [^\s:]+){0,2} ?:\s")
_NUMBER = re.compile(r"(\d{1,5})[.)]?\s+(?=\S)")


class Line(NamedTuple):
    turn: RawTurn
    opens: bool  # a paragraph or a cue


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """Conversation analysts number their lines."""
    found = [_NUMBER.match(line.turn.text) for line in lines]
    numbers = [int(number[1]) for number in found if number]
    in_a_row = sum(after == before + 1 for before, after in pairwise(numbers))
    if in_a_row < max(2, MOST * (len(lines) - 1)):
        return lines
    return [
        line._replace(turn=line.turn._replace(text=line.turn.text[number.end() :]))
        if number
        else line
        for line, number in zip(lines, found, strict=True)
    ]


def with_times(lines: list[Line], path: Path) -> list[Line]:
    """Moves a time at the start of a line from its text to its `start`.

    A bare `10:30` may have been said, so it is a stamp only if such stamps are the layout.
    """
    stamps = [_STAMP.match(line.turn.text) for line in lines]
    if not any(stamps):
        return lines
    bare_too = _are_the_layout(lines, stamps)
    return [
        line._replace(turn=_stamped(line.turn, stamp, path))
        if stamp and (bare_too or stamp["opening"] or _is_precise(stamp))
        else line
        for line, stamp in zip(lines, stamps, strict=True)
    ]


def _is_precise(stamp: re.Match[str]) -> bool:
    return ">" in (stamp["link"] or "") or not re.fullmatch(r"\d+:\d\d|\d+\.\d+", stamp["start"])


def _are_the_layout(lines: list[Line], stamps: list[re.Match[str] | None]) -> bool:
    found = list(filter(None, stamps))
    before_labels = [stamp for stamp in found if _BEFORE_A_LABEL.match(stamp.string, stamp.end())]
    alone = [stamp for stamp in found if stamp.end() == len(stamp.string)]
    # A stamp alone on a line accounts for the name and the text below it too.
    lines_below = 0 if any(line.turn.speaker for line in lines) else 2 * len(alone)
    opens_most_lines = len(found) + lines_below >= MOST * len(lines)
    openers = [bool(stamp) for line, stamp in zip(lines, stamps, strict=True) if line.opens]
    opens_most_paragraphs = len(openers) > 1 and openers.count(True) >= MOST * len(openers)
    return len(found) > 1 and (len(before_labels) > 1 or opens_most_lines or opens_most_paragraphs)


def _stamped(turn: RawTurn, stamp: re.Match[str], path: Path) -> RawTurn:
    start = seconds(stamp["start"], path, turn.line)
    if stamp["half"]:  # a time of day, so 10:30 is hours and minutes
        if stamp["start"].count(":") == 1:
            start *= 60
        start = start % _HALF_A_DAY + (_HALF_A_DAY if stamp["half"] == "PM" else 0)
    end = seconds(stamp["end"], path, turn.line) if stamp["end"] else None
    is_whispers = stamp["opening"] == "[" and ">" in (stamp["link"] or "")
    return turn._replace(
        text=turn.text[stamp.end() :],
        start=start,
        end=end,
        brackets=Brackets.EVENTS if is_whispers else None,
    )
