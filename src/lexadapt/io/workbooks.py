"""Reading and writing .xlsx files."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import describe, read_whole
from lexadapt.io.spreadsheets import text_cell
from lexadapt.io.zips import ZIP_DAMAGE, check_members

Values = tuple[Any, ...]

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 100


def read_sheets(
    stream: IO[bytes], path: Path, most_rows: int = _MOST_ROWS
) -> dict[str, list[Values]]:
    """Returns each sheet's rows, without the empty cells at their ends."""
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
                sheets[sheet.title] = list(map(_trimmed, islice(rows, most_rows)))
            return sheets
    except (*ZIP_DAMAGE, InvalidFileException) as error:
        raise LexadaptError(
            f"{describe(path)}: damaged, or not an .xlsx workbook ({error})"
        ) from error


def _trimmed(row: Values) -> Values:
    return row[: max((at for at, value in enumerate(row, 1) if value is not None), default=0)]


@contextmanager
def new_workbook(content: IO[bytes]) -> Iterator[Any]:
    """Yields a workbook to append rows to, and saves it."""
    from openpyxl import Workbook

    book: Any = Workbook(write_only=True)
    try:
        yield book
        book.save(content)
    except BaseException:
        # A sheet that is left open would write on when it is collected, and print a traceback.
        for sheet in book.worksheets:
            for part in (sheet._rows, sheet._writer):
                with suppress(Exception):
                    part.close()
        raise


def table_as_workbook(names: Sequence[str], rows: Iterable[Sequence[Any]], title: str) -> bytes:
    """Rows beyond Excel's limit go on to further sheets."""
    rows, content = iter(rows), io.BytesIO()
    with new_workbook(content) as book:
        while (first := list(islice(rows, 1))) or not book.worksheets:
            sheet = book.create_sheet(f"{title} {len(book.worksheets) + 1}")
            sheet.freeze_panes = "A2"
            for row in chain([names], first, islice(rows, _MOST_ROWS - 2)):
                sheet.append([text_cell(sheet, x) if isinstance(x, str) else x for x in row])
    return content.getvalue()
