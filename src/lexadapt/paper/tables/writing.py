"""A table's files: TSV for programs, LaTeX for papers, and HTML for the report."""

from pathlib import Path

from lexadapt.io.outputs import write_lines, write_text
from lexadapt.paper.tables.latex import to_latex
from lexadapt.paper.tables.table import Table, to_html


def write_table(table: Table, tsv: Path, latex: Path, page: Path | None = None) -> None:
    write_lines(tsv, table.tsv_lines())
    write_text(latex, to_latex(table.for_people(), _label(latex)))
    if page:
        write_text(page, to_html(table.for_people()))


def _label(latex: Path) -> str:
    """Names the study too, so that two studies' tables fit in one document."""
    folder = latex.parents[1] if latex.parent.name == "tables" else latex.parent
    return f"{folder.name}:{latex.stem}"
