"""A workbook of tagged words, as `select` writes it or as people make it."""

import datetime
import difflib
import io
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import Place, describe, line_error, read_whole
from lexadapt.core.zips import ZIP_DAMAGE, check_members
from lexadapt.corpus import table
from lexadapt.corpus.rows import Cells, Row, Word
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import NO_TAG, hardly_meet

TAG_SHEET = "tags"
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 100
_WAS_A_DATE = "#VALUE!"


def parse(stream: IO[bytes], path: Path, layout: Layout) -> Iterator[tuple[Place, list[Row]]]:
    """The sheets that have headings for words and tags; failing those, the first."""
    sheets = _sheets(stream, path)
    listed = sheets.pop(TAG_SHEET, []) if len(sheets) > 1 else []
    allowed = {cells[0] for _, cells in listed if cells} - {""}
    headed = [
        name for name, rows in sheets.items() if any(table.is_header(c) for _, c in rows[:20])
    ]
    for name in headed or list(sheets)[:1]:
        place = f"{describe(path)}, sheet {shown(name)}"
        rows = list(table.words(place, sheets[name], layout, {}))
        _check_tags(place, [row for row in rows if isinstance(row, Word)], allowed)
        yield place, rows


def _check_tags(place: Place, words: list[Word], allowed: set[str]) -> None:
    used = {word.tag for word in words} - {"", NO_TAG}
    if not allowed or hardly_meet(used - {"PUNCT"}, allowed):  # they brought their own tagset
        return
    for word in words:
        if word.tag in used - allowed:
            close = difflib.get_close_matches(word.tag.upper()[:99], allowed, 1)
            hint = "".join(f"Did you mean {shown(tag)}? " for tag in close)
            cause = f"{shown(word.tag)} is not on the sheet {TAG_SHEET!r}. {hint}"
            raise line_error(place, word.line, f"{cause}If it is a new tag, add it there")


def _sheets(stream: IO[bytes], path: Path) -> dict[str, list[Cells]]:
    import openpyxl
    from openpyxl.utils.exceptions import InvalidFileException

    content = io.BytesIO(read_whole(stream, path))
    try:
        check_members(content)
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-downs
            book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some tools store wrong ones
                rows = sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True)
                numbered = zip(range(1, _MOST_ROWS + 1), rows, strict=False)
                sheets[sheet.title] = [(number, _texts(row)) for number, row in numbered]
            return sheets
    except (*ZIP_DAMAGE, InvalidFileException) as error:
        raise LexadaptError(
            f"{describe(path)}: damaged, or not an .xlsx workbook ({error})"
        ) from error


def _texts(row: tuple[object, ...]) -> list[str]:
    """A word that the spreadsheet turned into a date or a truth value is lost, and marked so."""
    last = max((position for position, value in enumerate(row, 1) if value is not None), default=0)
    return [
        _WAS_A_DATE
        if isinstance(value, datetime.date | bool)
        else str("" if value is None else value).strip()
        for value in row[:last]
    ]
