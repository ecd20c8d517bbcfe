"""Keeping users' text as text in a file that a spreadsheet may open."""

import re

_FORMULA = re.compile(r"""'*(?:[=+@"].|-.*[(!|=+*/^&]|-[\d.]*[A-Z]+\d)""", re.DOTALL)


def as_text(cell: str) -> str:
    """With an apostrophe before what would be computed. Clitics such as `-là` need none."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
