"""Keeping users' text as text in a file that a spreadsheet may open."""

import re
from typing import Any

from lexadapt.text.characters import printable

_FORMULA = re.compile(r"""'*(?:[=+@"].|-.*[(!|=+*/^&]|-[\d.]*[A-Z]+\d)""", re.DOTALL)


def as_text(cell: str) -> str:
    """Returns the cell with an apostrophe before a formula. Clitics such as `-là` need none."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def text_cell(sheet: Any, text: str) -> Any:
    """Returns a cell for a write-only sheet of openpyxl, which would take `=euh` for a formula."""
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet)
    cell.value = re.sub("[\ufffe\uffff]", "\ufffd", printable(text)) or None
    cell.data_type, cell.number_format = "s", "@"  # so it stays text when it is edited, too
    return cell
