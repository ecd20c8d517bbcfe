"""CSV or TSV, a turn or a word a row, with a column of text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus import cells
from lexadapt.io.files import Lines, describe, line_error
from lexadapt.transcripts.joining import join_words
from lexadapt.transcripts.readers import columns
from lexadapt.transcripts.readers.columns import Roles, Rows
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


def find_header(head: Lines, text_column: str | None = None) -> Header | None:
    """Returns the first row with a heading for the text, split so as to give most cells."""
    for number, line in islice(head, _MOST_TITLES):
        rows = [(d, [name.strip(' "') for name in line[:10_000].split(d)]) for d in "\t;,"]
        delimiter, names = max(rows, key=lambda row: len(row[1]))
        if text_column and not text_column.isdecimal():
            if cells.heading(text_column) in map(cells.heading, names):
                return Header(number, delimiter, names)
        elif columns.headed(names, "text") and not columns.time_columns([names]):
            is_title = sum(map(bool, names)) == 1 and len(names) > 1
            if not is_title:
                return Header(number, delimiter, names)
    return None


def is_table_without_header(path: Path, lines: Sequence[str]) -> bool:
    """Tells a table that was saved as text: its rows have times, or three cells between tabs."""
    for delimiter in "\t;,":
        delimited = [line for line in lines if delimiter in line]
        if not delimited or 2 * len(delimited) < len(lines):
            continue
        with suppress(LexadaptError):
            rows = [row for _, row in cells.split(path, enumerate(delimited), delimiter)]
            times, widths = columns.time_columns(rows), set(map(len, rows))
            if len(widths) == 1 and len(times) > 1:  # even beside a title or a wrapped line
                return True
            if delimiter == "\t" and len(delimited) == len(lines):
                has_three = min(widths) > 2 and all(all(row[:2]) or times for row in rows)
                if has_three or (len(widths) == 1 and times):
                    return True
    return False


def read(source: Source) -> Iterator[RawTurn]:
    lines = source.lines()
    head = list(islice(lines, _SAMPLE))
    if not any(line.strip() for _, line in head):
        return
    header = find_header(head, source.text_column) or _other_header(source, head)
    body: Lines = islice(chain(head, lines), header.line, None)
    if header.delimiter == "\t":
        body = _joined(body, len(header.names))
    rows = cells.split(source.path, body, header.delimiter, header.line + 1)
    sample = list(islice(rows, _SAMPLE))
    filled = [row for _, row in sample if any(row)]
    layout, brackets = _columns(source, header, filled), None
    raw = [line for _, line in head[header.line :] if line.strip()]
    if columns.is_whispers(header.names, header.delimiter, raw, filled):
        layout, brackets = layout._replace(per_second={"start": 1000, "end": 1000}), Brackets.EVENTS
    turns = (
        _turn(source, number, row, header, layout)._replace(brackets=brackets)
        for number, row in chain(sample, rows)
        if any(row) and (not header.line or row != header.names)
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
    filled = [
        (n, line) for n, line in head if line.strip() and not cells.EXCEL_HINT.fullmatch(line)
    ]
    filled = filled or head
    counts = {d: sum(d in line for _, line in filled[:9]) for d in "\t;,"}
    delimiter = next((d for d in counts if 2 * counts[d] >= len(filled[:9])), ",")
    filled = [(n, line) for n, line in filled if delimiter in line] or filled
    _, names = next(cells.split(source.path, filled, delimiter))
    if columns.count_roles(names) and not columns.time_columns([names]):
        return Header(filled[0][0], delimiter, names)
    return Header(0, delimiter, names)


def _columns(source: Source, header: Header, rows: Rows) -> Roles:
    names, choice = header.names, source.text_column
    if choice and choice.isdecimal():
        found = [i for i in range(len(names)) if str(i + 1) == choice]
    elif choice:
        found = [i for i, name in enumerate(names) if cells.heading(name) == cells.heading(choice)]
    else:
        found = columns.headed(names, "text") if header.line else []
    if len(found) > 1:  # `utterance` may head a number
        found = [i for i in found if not all("".join(row[i : i + 1]).isdecimal() for row in rows)]
    if header.line and len(found) == 1:
        return columns.by_headings(names, found[0])
    if not header.line and (found or not choice):
        whole_rows = [row for row in rows if len(row) == len(names)]
        if whole_rows and (layout := columns.by_content(whole_rows, found[0] if found else None)):
            return layout
    raise _ambiguous(source, "which column holds the text is not clear", names)


def _ambiguous(source: Source, cause: str, names: list[str]) -> LexadaptError:
    choices = ", ".join(f"{n} ({shown(name)})" for n, name in enumerate(names[:30], 1))
    return LexadaptError(
        f"{describe(source.path)}: {cause}. Choose with --text-column among {choices}; or, if it "
        "is plain text, say --format text"
    )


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
