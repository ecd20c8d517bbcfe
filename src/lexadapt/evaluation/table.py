"""A table, and its forms: TSV, booktabs LaTeX and HTML."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexadapt.core.files import write_lines, write_text

Value = str | int | float
DASH = "-"
_ROWS_PER_PAGE = 50


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    caption: str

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
    return str(value)


def write_tables(tables: dict[str, Table], files: Iterable[Path]) -> None:
    """Write each file from the table of its stem, in the form of its suffix."""
    for file in files:
        table = tables[file.stem]
        if file.suffix == ".tsv":
            write_lines(file, map("\t".join, [table.columns, *table.text_rows()]))
        else:
            write_text(
                file, to_latex(table, file.stem) if file.suffix == ".tex" else to_html(table)
            )


_LATEX = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: "{" + character + "}" for character in "[]*"},  # else read as part of \\
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "±": r"$\pm$",
}
_HEADINGS = {"paper_delta": "Paper", "delta": "Difference", "sd": "SD"}


def escape(text: str) -> str:
    return re.sub(r"([-',])(?=\1)", r"\1{}", "".join(map(_escape_character, text)))


def _escape_character(character: str) -> str:
    code = f"{{[}}U+{ord(character):04X}{{]}}"
    if not character.isprintable():
        return code
    accented = character < "\u0180" and not unicodedata.is_normalized("NFD", character)
    if character.encode("cp1252", "ignore") or accented:
        return _LATEX.get(character, character)
    # pdfLaTeX stops at other scripts; XeLaTeX and LuaLaTeX, which have \Umathchar, do not.
    return rf"\ifdefined\Umathchar {character}\else{code}\fi{{}}"


def _latex_cell(value: Value) -> str:
    if isinstance(value, str):
        size = re.fullmatch(r"D(10|50|100|all)", value)
        return rf"$D_{{\mathrm{{{size[1]}}}}}$" if size else escape(value)
    if isinstance(value, int):
        return f"{value:,}"
    return "--" if math.isnan(value) else show(value).replace("-", "$-$")


def to_latex(table: Table, label: str) -> str:
    """Needs only booktabs. A table longer than a page goes on in further floats."""
    floats = []
    caption = rf"\caption{{{escape(table.caption)}}}" + "\n" + rf"\label{{tab:{label}}}"
    for start in range(0, len(table.rows) or 1, _ROWS_PER_PAGE):
        page = replace(table, rows=table.rows[start : start + _ROWS_PER_PAGE])
        floats.append(_latex_float(page, caption))
        caption = r"\addtocounter{table}{-1}\caption{Continued.}"
    return "\n".join(floats)


def _latex_float(table: Table, caption: str) -> str:
    """Rows that share their first cell form a block, as in the paper."""
    headings = [_HEADINGS.get(name, name[0].upper() + name[1:]) for name in table.columns]
    grouped = len({row[0] for row in table.rows}) < len(table.rows)
    body = []
    for number, row in enumerate(table.rows):
        cells = list(map(_latex_cell, row))
        if grouped and number and row[0] == table.rows[number - 1][0]:
            cells[0] = ""
        elif grouped and number:
            body.append(r"\midrule")
        body.append(" & ".join(cells) + r" \\")
    alignment = "".join("r" if numeric else "l" for numeric in table.numeric())
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering" + (r"\footnotesize" if len(headings) > 6 or len(body) > 30 else ""),
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            " & ".join(map(escape, headings)) + r" \\",
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            caption,
            r"\end{table}",
        ]
    )


def gather_latex(files: Iterable[Path], document: Path) -> None:
    """One document that compiles alone."""
    preamble = [
        r"\documentclass{article}",
        r"\usepackage[T1]{fontenc}",
        r"\usepackage{lmodern,booktabs}",
        r"\usepackage[a4paper,margin=12mm,bottom=20mm]{geometry}",
        r"\begin{document}",
        r"\setcounter{table}{1} % the paper's first table of results is Table 2",
    ]
    tables = [file.read_text(encoding="utf-8") for file in files]
    write_lines(document, [*preamble, *tables, r"\clearpage", r"\end{document}"])


_STYLE = (
    "body{font:15px system-ui,sans-serif;margin:2em}table{border-collapse:collapse}"
    "p{max-width:50em}td,th{padding:.2em .8em;border-bottom:1px solid #ddd}"
)


def to_html(table: Table) -> str:
    sides = ["right" if numeric else "left" for numeric in table.numeric()]

    def row(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(sides, map(html.escape, cells), strict=True)
        return "<tr>" + "".join(f'<{tag} align="{side}">{text}</{tag}>' for side, text in pairs)

    rows = "\n".join([row("th", table.columns), *(row("td", r) for r in table.text_rows())])
    return (
        f'<!doctype html><meta charset="utf-8"><title>lexadapt</title><style>{_STYLE}</style>\n'
        f"<p>{html.escape(table.caption)}</p>\n<table>\n{rows}\n</table>"
    )
