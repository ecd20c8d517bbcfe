"""A word a line, in columns: from a tagging tool or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from lexadapt.corpus import cells, table
from lexadapt.corpus.rows import Break, Cells, Comment, Row, structure
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Lines

_METADATA = re.compile(r'"?#(?:\s*(?:newdoc|newpar)\b|(?:sent_id|text)\s*=|\s+[\w.]+\s*=)')


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    rows, marks = cells_of(path, lines, layout)
    return table.words(path, rows, layout, marks)


def cells_of(path: Path, lines: Lines, layout: Layout) -> tuple[list[Cells], Mapping[int, Row]]:
    """Returns each line's cells, and the comments and breaks that stand in for some lines."""
    lines = list(lines)
    marks = {number: mark for number, line in lines if (mark := _mark(line))}
    body = [(number, "" if number in marks else line) for number, line in lines]
    if body and (declared := cells.EXCEL_HINT.fullmatch(body[0][1])):
        body[0], delimiter = (1, ""), declared[1]
    else:
        delimiter = _delimiter(body, layout)
    marks |= {number: Comment("#") for number in _remarks(body, delimiter)}
    body = [(number, "" if number in marks else line) for number, line in body]
    return list(cells.split(path, body, delimiter)), marks


def _mark(line: str) -> Comment | Break | None:
    return Comment(line.strip("\t;, ").strip('"')) if _METADATA.match(line) else structure(line)


def _remarks(body: list[tuple[int, str]], delimiter: str) -> Iterator[int]:
    """The lines that start with # and are no word with its tag."""
    rows = {n: line.split(None if delimiter == " " else delimiter) for n, line in body if line}
    words = [row for row in rows.values() if row and not row[0].startswith("#")]
    widths = Counter(map(len, words)).most_common(1)
    seconds = {row[1] for row in words if len(row) > 1}
    for number, row in rows.items():
        if not (row and row[0].startswith("#")):
            continue
        if delimiter != " ":
            is_remark = " " in row[0].strip() or not "".join(row[1:]).strip()
        elif len(row) != (widths[0][0] if widths else 2):
            is_remark = True
        else:
            is_remark = row[0] == "#" and len(row) > 1 and not _is_like(row[1], seconds)
        # `#help` alone, within a sentence, is a word that lacks its tag.
        if is_remark and not (
            re.fullmatch(r"#\w+", "".join(row).strip()) and len(row[0]) > 1 and rows.get(number - 1)
        ):
            yield number


def _is_like(cell: str, others: set[str]) -> bool:
    return cell in others or cell == cell.upper()


def _delimiter(body: list[tuple[int, str]], layout: Layout) -> str:
    if layout.delimiter:
        return {"tab": "\t", "space": " "}.get(layout.delimiter, layout.delimiter)
    filled = [line.strip(" ") for _, line in islice(body, 400) if line.strip()]
    sample = [line for line in filled if line[0] != "#"] or filled
    has_spaces = 2 * sum(" " in line for line in sample) > len(sample)
    return cells.delimiter_of(sample) or (" " if has_spaces else "\t")
