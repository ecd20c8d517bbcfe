"""The committed references: tables, figures and provenance, but no corpus text."""

import shutil
from pathlib import Path

from lexadapt.io.outputs import atomic, write_lines
from lexadapt.paper.scores.counts import read_frame
from lexadapt.paper.tables.latex import gather_latex
from lexadapt.pipeline.jobs.provenance import current_commit
from lexadapt.pipeline.jobs.summary import claims_across_draws, summary_claims, summary_curves

_FIRST_TABLES = ("table2", "table3", "table4", "table5", "claims", "beside_paper")


def copy(files: list[Path], results: Path, references: Path, order: list[str]) -> None:
    """Whatever else lies among the references stays, and joins their summary."""
    copies = [references / file.relative_to(results) for file in files]
    for file, target in zip(files, copies, strict=True):
        with atomic(target) as partial:
            shutil.copyfile(file, partial)
    for document in (path for path in copies if path.name == "all_tables.tex"):
        first = [document.with_stem(name) for name in _FIRST_TABLES]
        others = set(document.parent.glob("*.tex")) - {document, *first}
        gather_latex([*filter(Path.exists, first), *sorted(others)], document)
    note_commit(copies, references)
    _summarise(references, order)


def note_commit(copies: list[Path], references: Path) -> None:
    """References can be rebuilt in parts, so each table has a line."""
    listing = references / "commits.tsv"
    commits = dict(read_frame(listing).to_numpy().tolist()) if listing.exists() else {}
    tables = (path.relative_to(references).as_posix() for path in copies if path.suffix == ".tsv")
    commits |= dict.fromkeys(tables, current_commit() or "unknown")
    write_lines(listing, ["table\tcommit", *map("\t".join, sorted(commits.items()))])


def _summarise(references: Path, order: list[str]) -> None:
    present = sorted(path.parents[1].name for path in references.glob("*/tables/claims.tsv"))
    studies = sorted(present, key=lambda name: order.index(name) if name in order else len(order))
    if studies != ["sample"]:  # its figures only show the pipeline working
        studies = [name for name in studies if name != "sample"]
    claims, table2, uncertainty = (
        [references / study / f"tables/{table}.tsv" for study in studies]
        for table in ("claims", "table2", "uncertainty")
    )
    tsv, png = references / "summary/claims.tsv", references / "summary/learning_curves.png"
    summary_claims(studies, claims, tsv, tsv.with_suffix(".tex"))
    summary_curves(studies, table2, uncertainty, png, png.with_suffix(".pdf"))
    drawn = {study: references / study / "tables/luck_across.tsv" for study in studies}
    if drawn := {study: table for study, table in drawn.items() if table.exists()}:
        tsv = references / "summary/claims_across_draws.tsv"
        claims_across_draws(list(drawn), list(drawn.values()), tsv, tsv.with_suffix(".tex"))
