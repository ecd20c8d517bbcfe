"""The committed references: tables, figures and provenance, but no corpus text."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.evaluation.latex import gather_latex
from lexadapt.evaluation.scores import read_frame

_MAIN_TABLES = ("table2", "table3", "table4", "table5", "claims")
_KEYS = ("claim", "train", "model", "category")


def copy(out: Path, files: dict[str, tuple[Path, str]], references: Path) -> None:
    for path, (folder, name) in files.items():
        (references / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, references / path)
    for document in (references / path for path in files if path.endswith("/all_tables.tex")):
        tables = [references / path for path in files if path.endswith(".tex")]
        gather_latex([t for t in tables if t.parent == document.parent and t != document], document)


def compare(out: Path, tables: dict[str, Path], skipped: list[str], references: Path) -> None:
    differing = 0
    for line in skipped:
        print(line)
    for study, folder in tables.items():
        compared = [
            cell
            for name in _MAIN_TABLES
            for cell in _cells(name, folder, references / study / "tables")
        ]
        for place, theirs, ours in (wrong := [cell for cell in compared if cell[1] != cell[2]]):
            print(f"{study}: {place}: {ours}, where the reference has {theirs}")
        print(f"{study}: {len(wrong)} of {len(compared)} cells differ from the reference")
        differing += len(wrong)
    if not tables:
        raise LexadaptError("no reference could be rebuilt")
    if differing:
        raise LexadaptError(
            f"{differing} cells differ. Another processor may round differently: "
            "docs/method.md says by how much"
        )


def _cells(name: str, folder: Path, reference: Path) -> Iterator[tuple[str, str, str]]:
    """Of the rows that this run built: its place, the reference's value, and ours."""
    ours, theirs = (
        read_frame(own / f"{name}.tsv").to_dict("records") for own in (folder, reference)
    )
    by_key = {tuple(map(row.get, _KEYS)): row for row in theirs}
    for row in ours:
        key = tuple(map(row.get, _KEYS))
        for column in (column for column in row if column not in _KEYS):
            place = " ".join([name, *filter(None, key), column])
            yield place, by_key.get(key, {}).get(column, "nothing"), row[column]
