"""A table, as TSV for programs and as HTML for people."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexadapt.io.spreadsheets import as_text
from lexadapt.text.characters import printable

Value = str | int | float
DASH = "-"
FEWEST_WORDS = 50  # with fewer distinct ones, a single word can move a figure by several points
DAGGER = "†"


class Shaky:
    """A value that rests on too few distinct words. It gets a dagger, except in a TSV."""


class _ShakyNumber(Shaky, float):
    pass


class _ShakyText(Shaky, str):
    pass


def shaky(value: Value) -> Value:
    return _ShakyText(value) if isinstance(value, str) else _ShakyNumber(value)


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    caption: str
    # The order of the columns wherever people read it. Their order in a TSV never changes.
    lead: Sequence[str] = ()

    def for_people(self) -> "Table":
        order = [*self.lead, *(name for name in self.columns if name not in self.lead)]
        places = [list(self.columns).index(name) for name in order]
        rows, caption = [[row[i] for i in places] for row in self.rows], self.caption
        if any(isinstance(value, Shaky) for row in rows for value in row):
            caption += (
                f" {DAGGER} rests on fewer than {FEWEST_WORDS} distinct words: do not quote it."
            )
        return replace(self, columns=order, rows=rows, caption=caption)

    def marked_rows(self) -> list[list[str]]:
        return [
            [show(v) + (DAGGER if isinstance(v, Shaky) else "") for v in row] for row in self.rows
        ]

    def tsv_lines(self) -> list[str]:
        return ["\t".join(map(as_text, row)) for row in (self.columns, *self.text_rows())]

    def text_rows(self) -> list[list[str]]:
        return [[show(value) for value in row] for row in self.rows]

    def numeric(self) -> list[bool]:
        return [
            all(not isinstance(row[i], str) or "±" in str(row[i]) for row in self.rows)
            for i in range(len(self.columns))
        ]


def show(value: Value) -> str:
    if isinstance(value, float):
        return DASH if math.isnan(value) else f"{value:z.2f}"
    return printable(str(value))


_STYLE = (
    "body{font:15px system-ui,sans-serif;margin:2em}table{border-collapse:collapse}"
    "p{max-width:50em}td,th{padding:.2em .8em;border-bottom:1px solid #ddd}"
)


def to_html(table: Table) -> str:
    sides = ["right" if numeric else "left" for numeric in table.numeric()]

    def row(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(sides, map(html.escape, cells), strict=True)
        return "<tr>" + "".join(f'<{tag} align="{side}">{text}</{tag}>' for side, text in pairs)

    rows = "\n".join([row("th", table.columns), *(row("td", r) for r in table.marked_rows())])
    return (
        f'<!doctype html><meta charset="utf-8"><title>lexadapt</title><style>{_STYLE}</style>\n'
        f"<p>{html.escape(table.caption)}</p>\n<table>\n{rows}\n</table>"
    )
