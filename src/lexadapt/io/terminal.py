"""Text for people to read in a terminal."""

import logging
from collections.abc import Sequence

from lexadapt.text.characters import printable


def align(rows: Sequence[Sequence[str]], labels: int) -> str:
    """A plain-text table whose first `labels` columns stand left, and the others right."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if position < labels else cell.rjust(width)
            for position, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


class SafeFormatter(logging.Formatter):
    """Messages quote users' words, which must not steer the terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))
