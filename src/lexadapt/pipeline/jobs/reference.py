"""The committed references: tables, figures and provenance, but no corpus text."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.core.outputs import atomic
from lexadapt.evaluation.latex import gather_latex
from lexadapt.evaluation.scores import read_frame
from lexadapt.pipeline.jobs.summary import summary

_KEYS = ("claim", "train", "model", "category")
_FIRST_TABLES = ("table2", "table3", "table4", "table5", "claims")


def copy(files: list[Path], results: Path, references: Path, order: list[str]) -> None:
    """Whatever else lies among the references stays, and joins their summary."""
    copies = [references / file.relative_to(results) for file in files]
    for file, target in zip(files, copies, strict=True):
        with atomic(target) as partial:
            shutil.copyfile(file, partial)
    for document in (path for path in copies if path.name == "all_tables.tex"):
        first = [document.with_stem(name) for name in _FIRST_TABLES]
        others = set(document.parent.glob("*.tex")) - {document, *first}
        gather_latex([*first, *sorted(others)], document)
    _summarise(references, order)


def _summarise(references: Path, order: list[str]) -> None:
    present = sorted(path.parents[1].name for path in references.glob("*/tables/claims.tsv"))
    studies = sorted(present, key=lambda name: order.index(name) if name in order else len(order))
    if studies != ["sample"]:  # its figures only show the pipeline working
        studies = [name for name in studies if name != "sample"]
    claims, table2, uncertainty = (
        [references / study / f"tables/{table}.tsv" for study in studies]
        for table in ("claims", "table2", "uncertainty")
    )
    outputs = (
        references / "summary" / n for n in ("claims.tsv", "claims.tex", "learning_curves.png")
    )
    summary(studies, claims, table2, uncertainty, *outputs)


def compare(
    results: Path, references: Path, skipped: list[str], tables: Sequence[Path] = ()
) -> None:
    for line in skipped:
        print(line)
    if not tables:
        raise LexadaptError("no reference could be rebuilt")
    differing = 0
    for study, files in groupby(tables, lambda file: file.relative_to(results).parts[0]):
        cells = [c for file in files for c in _cells(file, references / file.relative_to(results))]
        wrong = [cell for cell in cells if cell.ours != cell.theirs]
        for cell in wrong:
            print(f"{study}: {cell.place}: {cell.ours}, where the reference has {cell.theirs}")
        print(f"{study}: {len(wrong)} of {len(cells)} cells differ from the reference")
        differing += len(wrong)
    if differing:
        raise LexadaptError(
            f"{differing} cells differ. Another processor may round differently: "
            "docs/method.md says by how much"
        )


class _Cell(NamedTuple):
    place: str
    ours: str
    theirs: str


def _cells(table: Path, reference: Path) -> Iterator[_Cell]:
    """Yields those of the rows that this run built."""
    theirs = {tuple(map(row.get, _KEYS)): row for row in read_frame(reference).to_dict("records")}
    for row in read_frame(table).to_dict("records"):
        key = tuple(map(row.get, _KEYS))
        for column in (column for column in row if column not in _KEYS):
            place = " ".join([table.stem, *filter(None, key), column])
            yield _Cell(place, row[column], theirs.get(key, {}).get(column, "nothing"))
