"""Keeping users' text as text in a file that a spreadsheet may open."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.text.characters import one_line, printable

_FORMULA = re.compile(r"""'*(?:[=+@"].|-.*[(!|=+*/^&]|-[\d.]*[A-Z]+\d)""", re.DOTALL)
_LONGEST_CELL = 32_767  # openpyxl would cut a longer one in silence


def tsv_line(cells: Iterable[object]) -> str:
    return "\t".join(map(_tsv_cell, cells)) + "\n"


@lru_cache(maxsize=1 << 14, typed=True)
def _tsv_cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    cell = as_text(one_line(printable(value)))
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def as_text(cell: str) -> str:
    """Returns the cell with an apostrophe before a formula. Clitics such as `-là` need none."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def text_cell(sheet: Any, text: str) -> Any:
    """Returns a cell for a write-only sheet of openpyxl, which would take `=euh` for a formula."""
    from openpyxl.cell import WriteOnlyCell

    if len(text) > _LONGEST_CELL:
        cause = f"a cell of {len(text):,} characters is more than a workbook can hold"
        raise LexadaptError(f"{cause}: write a TSV instead")
    cell = WriteOnlyCell(sheet)
    cell.value = re.sub("[\ufffe\uffff]", "\ufffd", printable(text)) or None
    cell.data_type, cell.number_format = "s", "@"  # so it stays text when it is edited, too
    return cell
