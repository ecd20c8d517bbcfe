"""Plain text, a turn a line. A turn's speaker and time may open its line, or stand above it."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from lexadapt.core.errors import shown
from lexadapt.transcripts.speakers import Labels, looks_like_a_name
from lexadapt.transcripts.stamps import TIME, Line, with_times, without_line_numbers
from lexadapt.transcripts.turn import RawTurn, Source

LINES_PER_BLOCK = 2000
_LONGEST_HEADER = 30  # lines


def read_as_it_is(source: Source) -> Iterator[RawTurn]:
    file = str(source.path)
    return (RawTurn(file, number, line.strip()) for number, line in source.lines() if line.strip())


def read(source: Source) -> Iterator[RawTurn]:
    speaker, heading, is_fresh = None, RawTurn("", 0, ""), False
    for turn in _without_labels(source):
        speaker = turn.speaker or speaker  # a line with no label goes on from the one above
        if turn.start is not None:
            heading = RawTurn("", 0, "") if turn.text else turn
        elif turn.speaker and heading.line < turn.line - 1 and not is_fresh:
            heading = RawTurn("", 0, "")  # its time was an earlier speaker's
        is_fresh = heading is turn and not turn.speaker  # a time alone, which nobody has yet
        if turn.text:
            times = turn if turn.start is not None else heading
            yield turn._replace(speaker=speaker, start=times.start, end=times.end)


def _without_labels(source: Source) -> Iterator[RawTurn]:
    labels = Labels(source)
    for number, block in enumerate(source.blocks(_lines(source), LINES_PER_BLOCK)):
        lines = labels.take_off(
            with_times(_with_whole_headings(without_line_numbers(block)), source.path)
        )
        # The time may also follow the name.
        after_names = iter(with_times([line for line in lines if _lacks_time(line)], source.path))
        lines = [next(after_names) if _lacks_time(line) else line for line in lines]
        notes = _header(lines) if number == 0 else []
        notes += _footer(lines) if len(block) < LINES_PER_BLOCK else []
        notes += [t for t, _ in lines if t.line in source.titles and not t.speaker and t.text]
        if unsaid := {turn.line for turn in notes}:
            source.skipped[f"line(s) of titles or notices ({shown(notes[0].text)})"] += len(unsaid)
        yield from (turn for turn, _ in lines if turn.line not in unsaid)


def _header(lines: list[Line]) -> list[RawTurn]:
    """Returns what stands above the first labelled turn, if it is short enough for a header."""
    above = list(takewhile(lambda t: not t.speaker and t.start is None, (t for t, _ in lines)))
    is_labelled = sum(bool(turn.speaker) for turn, _ in lines) > 1
    return above if is_labelled and len(above) <= _LONGEST_HEADER else []


def _footer(lines: list[Line]) -> list[RawTurn]:
    """Returns the last paragraphs, if they have no label and are about the transcript."""
    if not any(turn.speaker for turn, _ in lines):
        return []
    return [
        line.turn
        for line, _ in takewhile(lambda pair: _is_notice(*pair), pairwise(reversed(lines)))
    ]


def _is_notice(line: Line, above: Line) -> bool:
    stands_apart = line.opens and bool(above.turn.text) and not line.turn.speaker
    return stands_apart and bool(re.search("(?i)trans[ck]ri", line.turn.text))


def _with_whole_headings(lines: list[Line]) -> list[Line]:
    """If a name, a time and a text follow in turn throughout, the first two are a heading."""
    names, times, texts = ([line.turn.text for line in lines[first::3]] for first in range(3))
    is_so = len(texts) == len(names) > 1 and all(re.fullmatch(TIME, time) for time in times)
    if not (is_so and all(map(looks_like_a_name, names))):
        return lines
    return [
        line._replace(turn=line.turn._replace(text=f"{line.turn.text}  {times[at // 3]}"))
        if at % 3 == 0
        else line
        for at, line in enumerate(lines)
        if at % 3 != 1
    ]


def _lacks_time(line: Line) -> bool:
    return bool(line.turn.speaker) and line.turn.start is None


def _lines(source: Source) -> Iterator[Line]:
    previous = -1
    for turn in read_as_it_is(source):
        yield Line(turn, opens=turn.line > previous + 1)
        previous = turn.line
