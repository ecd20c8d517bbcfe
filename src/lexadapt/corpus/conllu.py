"""CoNLL-U, and Orfeo, which adds columns to it.

Lines are split here rather than by the `conllu` package, which accepts short lines, shifts the
columns when a form holds two spaces, and cannot give a line back unchanged.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import line_error
from lexadapt.corpus.rows import Break, Comment, Contraction, Lines, Row, Word
from lexadapt.corpus.settings import Layout

ID, FORM, UPOS, MISC = 0, 1, 3, 9
COLUMNS = 10
SUFFIXES = (".conllu", ".orfeo")

_ID = re.compile(r"_|[0-9]+(?:[-.][0-9]+)?")


def is_word_line(line: str) -> bool:
    cells = line.split("\t")
    return len(cells) >= COLUMNS and bool(_ID.fullmatch(cells[ID].strip()))


def split_line(path: Path, number: int, line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t")]
    while len(cells) > COLUMNS and not cells[-1]:
        cells.pop()
    if len(cells) < COLUMNS:
        raise line_error(
            path, number, f"CoNLL-U has 10 tab-separated columns, but this line has {len(cells)}"
        )
    if not _ID.fullmatch(cells[ID]):
        raise line_error(path, number, f"{cells[ID]!r} is not a CoNLL-U word number")
    if not cells[FORM]:
        raise line_error(path, number, "the word is empty")
    return cells


def is_word(cells: list[str]) -> bool:
    """False for multiword ranges and empty nodes."""
    return cells[ID].isdigit() or cells[ID] == "_"


def opens_sentence(first_cell: str) -> bool:
    return bool(re.match(r"1-|#\s*(sent_id|newdoc)\b", first_cell))


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    form = _position(layout.form_column, FORM)
    tag = _position(layout.tag_column, UPOS)
    dialog = _position(layout.dialog_column, ID)
    for number, line in lines:
        if not line.strip():
            yield Break()
        elif line.lstrip().startswith("#"):
            yield Comment(line.strip())
        elif max(form, tag, dialog) >= len(cells := split_line(path, number, line)):
            raise line_error(path, number, f"there is no column {max(form, tag, dialog) + 1}")
        elif is_word(cells):
            if cells[ID] == "1":  # a lost blank line must not join two sentences
                yield Break()
            yield Word(number, cells[form], cells[tag], dialog=cells[dialog] if dialog else "")
        elif "-" in cells[ID]:
            first, last = map(int, cells[ID].split("-"))
            yield Contraction(cells[FORM], last - first + 1)


def _position(column: int | str | None, default: int) -> int:
    if column is None:
        return default
    if not str(column).isdigit() or not int(column):
        raise LexadaptError(f"CoNLL-U has no header: give a column's number from 1, not {column!r}")
    return int(column) - 1
