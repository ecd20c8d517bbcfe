"""CSV, TSV or a sheet, with a turn or a word a row, with a column of text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus import cells
from lexadapt.corpus.rows import Cells
from lexadapt.io.files import Lines, line_error
from lexadapt.io.spreadsheets import from_text
from lexadapt.transcripts.joining import join_words
from lexadapt.transcripts.readers import columns
from lexadapt.transcripts.readers.columns import Roles
from lexadapt.transcripts.speakers import Labels
from lexadapt.transcripts.stamps import Line
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Brackets, RawTurn, Source

_MOST_TITLES, _SAMPLE = 20, 200
_OPEN_CELL = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*$')
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_MISSING = {"", "NA", "N/A", "<NA>", "NaN", "nan", "NULL", "null", "None"}  # of a name or a time


class Header(NamedTuple):
    line: int  # 0 if there is none
    delimiter: str
    names: list[str]


def find_header(head: Lines, chosen: Iterable[str] = ()) -> Header | None:
    """Returns the first row with a heading for the text, or with one that the user named."""
    named = {cells.heading(name) for name in chosen if not name.isdecimal()}
    for number, line in islice(head, _MOST_TITLES):
        delimiter = cells.delimiter_of([line]) or "\t"
        names = [name.strip(' "') for name in line[:10_000].split(delimiter)]
        is_title = sum(map(bool, names)) == 1 < len(names)
        has_text = columns.headed(names, "text") and not (is_title or columns.time_columns([names]))
        if named.intersection(map(cells.heading, names)) if named else has_text:
            return Header(number, delimiter, names)
    return None


def is_table_without_header(path: Path, lines: Sequence[str]) -> bool:
    """Tells a table that was saved as text: its rows have times, or three cells between tabs."""
    if not (delimiter := cells.delimiter_of(lines)):
        return False
    delimited = [line for line in lines if delimiter in line]
    try:
        rows = [row for _, row in cells.split(path, enumerate(delimited), delimiter)]
    except LexadaptError:
        return False
    times, widths = columns.time_columns(rows), set(map(len, rows))
    if len(widths) == 1 and len(times) > 1:  # even beside a title or a wrapped line
        return True
    has_three = min(widths) > 2 and all(all(row[:2]) or times for row in rows)
    is_regular = has_three or (len(widths) == 1 and bool(times))
    return is_regular and delimiter == "\t" and len(delimited) == len(lines)


def open_table(source: Source) -> tuple[Header, list[str], Iterator[Cells]]:
    """Returns the header, the first lines below it as they were typed, and all the filled rows."""
    lines = source.lines()
    head = list(islice(lines, _SAMPLE))
    header = find_header(head, source.columns.values()) or _other_header(source, head)
    body: Lines = islice(chain(head, lines), header.line, None)
    if header.delimiter == "\t":
        body = _joined(body, len(header.names))
    rows = cells.split(source.path, body, header.delimiter, header.line + 1)
    filled = (r for r in rows if any(r[1]) and (not header.line or r[1] != header.names))
    return header, [line for _, line in head[header.line :] if line.strip()], filled


def named_rows(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields the rows of one of our own tables, by their headings."""
    header, _, rows = open_table(source)
    names = list(map(cells.heading, header.names))
    for number, row in rows:
        if any(row[len(names) :]):
            raise line_error(source.path, number, "the row has more cells than the header")
        yield number, dict(zip(names, map(from_text, row), strict=False))


def time_in(cell: str | None, source: Source, number: int) -> float | None:
    return None if cell is None or cell in _MISSING else seconds(cell, source.path, number)


def read(source: Source) -> Iterator[RawTurn]:
    header, typed, rows = open_table(source)
    if not (sample := list(islice(rows, _SAMPLE))):
        return
    filled = [row for _, row in sample]
    layout = columns.roles_of(header.names, bool(header.line), filled, source)
    brackets = None
    if columns.is_whispers(header.names, header.delimiter, typed, filled):
        layout, brackets = layout._replace(per_second={"start": 1000, "end": 1000}), Brackets.EVENTS
    turns = (
        _turn(source, number, row, header, layout)._replace(brackets=brackets)
        for number, row in chain(sample, rows)
    )
    labels = Labels(source, only_certain=True)  # an editor's export may have them in the text
    labelled = (labels.take_off([Line(turn, opens=True)])[0].turn for turn in turns)
    spoken = (turn for turn in labelled if turn.text)
    texts = ["".join(row[layout.positions["text"] :][:1]) for row in filled]
    are_words = layout.has_single_words and 2 * sum(" " in text for text in texts) < len(texts)
    yield from join_words(spoken) if are_words else spoken


def _turn(source: Source, number: int, row: list[str], header: Header, layout: Roles) -> RawTurn:
    if any(row[len(header.names) :]):
        raise line_error(source.path, number, "the row has more cells than the header")
    if not header.line and len(row) == 1 < len(header.names):
        cause = "the line is no row of the table. Delete it, or join it to its row"
        raise line_error(source.path, number, cause)
    given = {role: row[i] for role, i in layout.positions.items() if i < len(row)}
    text = given.pop("text", "")
    known = {role: cell for role, cell in given.items() if text and cell not in _MISSING}
    # `NA` may be someone's initials, unless the row has it for a missing time too.
    if given.get("speaker") == "NA" and "NA" not in map(given.get, layout.per_second):
        known["speaker"] = "NA"
    times = {
        role: _time(source, number, known[role], per_second)
        for role, per_second in layout.per_second.items()
        if role in known
    }
    start, end = times.get("start"), times.get("end")
    if end is None and start is not None and "duration" in times:
        end = round(start + times["duration"], 6)
    speaker, recording = known.get("speaker"), known.get("recording")
    return RawTurn(str(source.path), number, text, speaker, start, end, (), recording)


def _time(source: Source, number: int, cell: str, per_second: float) -> float:
    if per_second == 1000 and _THOUSANDS_OR_DECIMALS.fullmatch(cell):
        cause = f"{shown(cell)} may hold thousands or decimals. Save milliseconds as plain digits"
        raise line_error(source.path, number, cause)
    return seconds(cell.strip("[]()"), source.path, number) / (1 if ":" in cell else per_second)


def _other_header(source: Source, head: list[tuple[int, str]]) -> Header:
    """Returns the header of a table with no heading for its text. It may have none at all."""
    filled = [(n, x) for n, x in head if x.strip() and not cells.EXCEL_HINT.fullmatch(x)]
    delimiter = cells.delimiter_of([line for _, line in filled[:9]]) or ","
    filled = [(n, line) for n, line in filled if delimiter in line] or filled or [(0, "")]
    names, *below = (row for _, row in islice(cells.split(source.path, filled, delimiter), 2))
    heads_numbers = any(map(str.isdecimal, chain(*below))) and not any(map(str.isdecimal, names))
    is_header = (columns.count_roles(names) or heads_numbers) and not columns.time_columns([names])
    return Header(filled[0][0] if is_header else 0, delimiter, names)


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
