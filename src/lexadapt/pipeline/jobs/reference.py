"""The copy of a run that is committed: tables, figures and provenance, but no corpus text."""

import shutil
from pathlib import Path

from lexadapt.evaluation.table import gather_latex


def copy(files: list[Path], study: Path, folder: Path, gathered: list[str]) -> None:
    for file in files:
        target = folder / file.relative_to(study)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    document = folder / "tables" / "all_tables.tex"
    gather_latex([document.with_stem(name) for name in gathered], document)
