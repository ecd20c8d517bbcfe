"""One document with all of a study's tables."""

from pathlib import Path

from lexadapt.evaluation.latex import gather_latex


def gather_tables(tables: list[Path], document: Path) -> None:
    gather_latex(tables, document)
