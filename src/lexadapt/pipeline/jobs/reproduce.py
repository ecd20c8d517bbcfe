"""Comparing a run's main tables with the references, cell by cell."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.paper.categories import CATEGORIES
from lexadapt.paper.scores.counts import SCORED, read_frame

_KEYS = ("claim", "train", "model", "category")
_DIFFERENCES = ("delta", "low", "high")
# Another processor rounds differently, and so gives a few words other tags.
_ONE_WORD_IN = 1000
_TOLERANCE = f"no figure moves by more than one test word in {_ONE_WORD_IN:,} could move it"


class _Cell(NamedTuple):
    place: str
    ours: str
    theirs: str
    tolerance: float  # in points

    def is_close(self) -> bool:
        try:
            return round(abs(float(self.ours) - float(self.theirs)), 2) <= self.tolerance
        except ValueError:  # a verdict, or an empty category
            return False


def compare(
    results: Path, references: Path, skipped: list[str], tables: Sequence[Path] = ()
) -> None:
    for line in skipped:
        print(line)
    if not tables:
        raise LexadaptError("no reference could be rebuilt")
    differing: list[_Cell] = []
    for study, files in groupby(tables, lambda file: file.relative_to(results).parts[0]):
        cells = [c for file in files for c in _cells(file, references / file.relative_to(results))]
        unequal = [cell for cell in cells if cell.ours != cell.theirs]
        for cell in unequal:
            print(f"{study}: {cell.place}: {cell.ours}, where the reference has {cell.theirs}")
        print(f"{study}: {len(unequal)} of {len(cells)} cells differ from the reference")
        differing += unequal
    if beyond := sum(not cell.is_close() for cell in differing):
        raise LexadaptError(
            f"Verdict: different. {beyond} cells are beyond the tolerance, which is that "
            f"{_TOLERANCE}, and no count or verdict changes"
        )
    print(f"Verdict: within the tolerance: {_TOLERANCE}" if differing else "Verdict: identical")


def _cells(table: Path, reference: Path) -> Iterator[_Cell]:
    """Yields the cells of the rows that this run built."""
    theirs = {tuple(map(row.get, _KEYS)): row for row in read_frame(reference).to_dict("records")}
    tolerances = _tolerances(table.with_stem("table2"))
    for row in read_frame(table).to_dict("records"):
        key = tuple(map(row.get, _KEYS))
        for column in (column for column in row if column not in _KEYS):
            place = " ".join([table.stem, *filter(None, key), column])
            kind = row["category"] if column in _DIFFERENCES else column
            is_error = kind in SCORED and table.stem != "table2"
            tolerance = tolerances[row["train"]][kind] if is_error else 0
            yield _Cell(place, row[column], theirs.get(key, {}).get(column, "nothing"), tolerance)


def _tolerances(table2: Path) -> dict[str, dict[str, float]]:
    """Returns the tolerances by size and kind of word. Among few words, one moves a rate far."""
    tolerances = {}
    for row in read_frame(table2).to_dict("records"):
        words = {kind: int(row[kind]) for kind in CATEGORIES}
        words["All"] = sum(words.values())
        allowed = 100 * words["All"] / _ONE_WORD_IN
        tolerances[row["train"]] = {kind: allowed / max(n, 1) for kind, n in words.items()}
    return tolerances
