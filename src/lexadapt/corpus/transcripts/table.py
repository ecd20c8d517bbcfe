"""CSV or TSV, a turn a row, with a column of text."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import Lines, describe, line_error
from lexadapt.corpus import cells
from lexadapt.corpus.rows import Cells
from lexadapt.corpus.transcripts.turn import Source, Turn, seconds

_HEADINGS = {
    "text": re.compile(r"texte?|transcript(ion)?|utterance|sentence|content|speech|énoncé|phrase"),
    "speaker": re.compile(r"(speaker|spk|participant|who|locuteur|role|caller)(id|name|label)?"),
    "start": re.compile(
        r"(start|begin|onset|from|tmin|xmin|début|debut)(time)?(s|sec|seconds|ms)?"
    ),
    "end": re.compile(r"(end|stop|offset|to|tmax|xmax|fin)(time)?(s|sec|seconds|ms)?"),
    "recording": re.compile(r"(file|recording|call|dialog|dialogue|conversation)(id|name)?"),
}
_MOST_TITLES, _SAMPLE = 20, 200
_OPEN_CELL = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*$')


class _Header(NamedTuple):
    line: int  # 0 if there is none
    delimiter: str
    names: list[str]


def find_header(head: Lines, text_column: str | None = None) -> _Header | None:
    """The first row with a heading for the text, split by the delimiter that gives most cells."""
    for number, line in islice(head, _MOST_TITLES):
        rows = [(d, [name.strip(' "') for name in line.split(d)]) for d in "\t;,"]
        delimiter, names = max(rows, key=lambda row: len(row[1]))
        headings = list(map(cells.heading, names))
        if text_column and not text_column.isdecimal():
            if cells.heading(text_column) in headings:
                return _Header(number, delimiter, names)
        elif any(map(_HEADINGS["text"].fullmatch, headings)):
            is_title = sum(map(bool, names)) == 1 and len(names) > 1
            if not is_title:
                return _Header(number, delimiter, names)
    return None


def has_known_headings(header: _Header) -> bool:
    headings = list(map(cells.heading, header.names))
    return sum(any(map(pattern.fullmatch, headings)) for pattern in _HEADINGS.values()) > 1


def read(source: Source) -> Iterator[Turn]:
    lines = source.lines()
    head = list(islice(lines, _SAMPLE))
    if not any(line.strip() for _, line in head):
        return
    header = find_header(head, source.text_column) or _headless(source, head)
    body = islice(chain(head, lines), header.line, None)
    if header.delimiter == "\t":
        body = _joined(body, len(header.names))  # type: ignore[assignment]
    rows = cells.split(source.path, body, header.delimiter, header.line + 1)
    sample = list(islice(rows, _SAMPLE))
    at = _positions(source, header, sample)
    scale = _units_per_second(header, at, sample)
    for number, row in chain(sample, rows):
        if any(row[len(header.names) :]):
            raise line_error(source.path, number, "the row has more cells than the header")
        own = {role: row[i] for role, i in at.items() if i < len(row) and row[i]}
        if "text" in own and (not header.line or row != header.names):
            start, end = (
                seconds(own[role], source.path, number) / scale if role in own else None
                for role in ("start", "end")
            )
            speaker, recording = own.get("speaker"), own.get("recording")
            yield Turn(str(source.path), number, own["text"], speaker, start, end, (), recording)


def _headless(source: Source, head: list[tuple[int, str]]) -> _Header:
    """Without a heading that we know, only a column's number will do."""
    filled = [
        (n, line) for n, line in head if line.strip() and not cells.EXCEL_HINT.fullmatch(line)
    ] or head
    delimiter = next((d for d in "\t;," if all(d in line for _, line in filled[:5])), ",")
    number, names = next(cells.split(source.path, filled, delimiter))
    if not (source.text_column or "").isdecimal():
        raise _ambiguous(source, "no column is headed as text", names)
    headings = list(map(cells.heading, names))
    if any(pattern.fullmatch(name) for pattern in _HEADINGS.values() for name in headings):
        return _Header(filled[number - 1][0] if delimiter != "\t" else number, delimiter, names)
    return _Header(0, delimiter, [""] * len(names))


def _ambiguous(source: Source, cause: str, names: list[str]) -> LexadaptError:
    choices = ", ".join(f"{n} ({shown(name)})" for n, name in enumerate(names[:30], 1))
    return LexadaptError(
        f"{describe(source.path)}: {cause}. Choose with --text-column among {choices}; or, if it "
        "is plain text, say --format text"
    )


def _positions(source: Source, header: _Header, sample: list[Cells]) -> dict[str, int]:
    headings = list(map(cells.heading, header.names))
    found = {
        role: [i for i, name in enumerate(headings) if pattern.fullmatch(name)]
        for role, pattern in _HEADINGS.items()
    }
    if (column := source.text_column) and column.isdecimal():
        found["text"] = [i for i in range(len(headings)) if str(i + 1) == column]
    elif column:
        found["text"] = [i for i, name in enumerate(headings) if name == cells.heading(column)]
    elif len(found["text"]) > 1:  # `utterance` may head a number
        found["text"] = [
            i
            for i in found["text"]
            if not all("".join(row[i : i + 1]).isdecimal() for _, row in sample if any(row))
        ]
    if len(found["text"]) != 1:
        raise _ambiguous(source, "which column holds the text is not clear", header.names)
    return {role: positions[0] for role, positions in found.items() if positions}


def _units_per_second(header: _Header, at: dict[str, int], sample: list[Cells]) -> int:
    """Whisper's own tables count milliseconds, under the bare headings `start` and `end`."""
    if any(
        cells.heading(header.names[at[role]]).endswith("ms")
        for role in ("start", "end")
        if role in at
    ):
        return 1000
    if header.names[:2] != ["start", "end"] or not set(header.names[2:]) <= {"speaker", "text"}:
        return 1
    times = [row[:2] for _, row in sample if len(row) > 2 and any(row)]
    if not all(time.isdecimal() and len(time) < 13 for pair in times for time in pair):
        return 1
    return 1000 if any(int(end) - int(start) >= 200 for start, end in times) else 1


def _joined(lines: Lines, width: int) -> Iterator[tuple[int, str]]:
    """A spreadsheet quotes a cell that runs over lines; other tools leave a lone quote as it is."""
    held: tuple[int, str] | None = None
    for number, line in lines:
        is_short = held and min(held[1].count("\t"), line.count("\t")) < width - 1
        if held and is_short and len(held[1]) < 100_000:
            number, line = held[0], f"{held[1]}\n{line}"
        elif held:
            yield held
        held = (number, line) if '"' in line and _OPEN_CELL.search(line) else None
        if not held:
            yield number, line
    if held:
        yield held
