"""Tables in LaTeX. They need only booktabs, and fit a two-column page."""

import math
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from lexadapt.io.outputs import write_lines
from lexadapt.paper.tables.table import DAGGER, Shaky, Table, Value, show

_ROWS_PER_PAGE = 50
# ACL's column and page, in points; and type sizes in its 11-point class, with their em.
_COLUMN, _PAGE, _GAP = 219, 455, 6
_SIZES = {r"\small": 10, r"\footnotesize": 9.25, r"\scriptsize": 8.5}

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
    DAGGER: r"$\dagger$",
}
_MARK = r"\rlap{$^\dagger$}"  # it takes no room, so the digits stay in line
_HEADINGS = {
    "paper_delta": "Paper",
    "delta": "Difference",
    "sd": "SD",
    "training_s": "Train s",
    "words_per_s": "Words/s",
    "model_mb": "MB",
    "refined_length": "After ER",
    "look_up": "Look-up",
}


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
        return (
            rf"$D_{{\mathrm{{{size[1]}}}}}$"
            if size
            else re.sub(r"(?<=\()-(?=\d)", "$-$", escape(value))
        )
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
        cells = [_latex_cell(value) + (_MARK if isinstance(value, Shaky) else "") for value in row]
        if grouped and number and row[0] == table.rows[number - 1][0]:
            cells[0] = ""
        elif grouped and number:
            body.append(r"\midrule")
        body.append(" & ".join(cells) + r" \\")
    alignment = "".join("r" if numeric else "l" for numeric in table.numeric())
    kind, size = _fitting([headings, *table.text_rows()])
    return "\n".join(
        [
            rf"\begin{{{kind}}}[htbp]",
            rf"\centering{size}\setlength{{\tabcolsep}}{{{_GAP // 2}pt}}",
            rf"\begin{{tabular}}{{@{{}}{alignment}@{{}}}}",
            r"\toprule",
            " & ".join(map(escape, headings)) + r" \\",
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            caption,
            rf"\end{{{kind}}}",
        ]
    )


def _fitting(rows: list[list[str]]) -> tuple[str, str]:
    """Returns the float and the type size: the largest that fits a column, or else the page."""
    ems = sum(max(map(_ems, column)) for column in zip(*rows, strict=True))
    sizes = dict(_SIZES)
    if len(rows) > 30:  # too high for a page in the largest size
        del sizes[r"\small"]
    for kind, room in (("table", _COLUMN), ("table*", _PAGE)):
        for size, em in sizes.items():
            if ems * em + _GAP * (len(rows[0]) - 1) <= room:
                return kind, size
    return kind, size


def _ems(cell: str) -> float:
    """Returns a cell's width in Computer Modern, which is wider than Times."""
    thousands_separator = 0.3 if cell.isdigit() and len(cell) > 3 else 0
    return sum(map(_ems_of_character, cell)) + thousands_separator


def _ems_of_character(character: str) -> float:
    if character in "MWm":
        return 1.03
    if character.isupper() or character in "+±-w":
        return 0.78
    return 0.33 if character in " .,ilt" else 0.53


def gather_latex(files: list[Path], document: Path) -> None:
    """Writes all the tables as one document that compiles alone."""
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
