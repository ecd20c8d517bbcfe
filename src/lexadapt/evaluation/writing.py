"""A table's three files."""

from collections.abc import Mapping
from pathlib import Path

from lexadapt.core.outputs import write_lines, write_text
from lexadapt.evaluation.latex import to_latex
from lexadapt.evaluation.table import Table, to_html


def write_tables(tables: Mapping[str, Table], folder: Path) -> None:
    for name, table in tables.items():
        write_lines(folder / f"{name}.tsv", table.tsv_lines())
        write_text(folder / f"{name}.tex", to_latex(table.for_people(), name))
        write_text(folder / f"{name}.html", to_html(table.for_people()))
