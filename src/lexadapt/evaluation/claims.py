"""A verdict on each of the paper's claims."""

from collections.abc import Mapping

from lexadapt.evaluation.bootstrap import difference_interval
from lexadapt.evaluation.published import published
from lexadapt.evaluation.scores import SCORED, Cell, Counts
from lexadapt.evaluation.table import Table, Value
from lexadapt.taggers.systems import SYSTEMS

CLAIMS = [
    ("nn-er-aer", "crf", "All"),
    ("nn-er-aer", "crf", "W2"),
    ("nn-er", "nn", "All"),
    ("nn-er", "nn", "W2"),
    ("nn-er-aer", "nn-er", "W2"),
]
COLUMNS = ["claim", "train", "category", "paper_delta", "delta", "low", "high", "verdict"]
EXPLANATION = (
    "A difference is the first system's error less the second's, in points: the published one, "
    "then ours with its 95% interval by a paired bootstrap of test dialogs and seeds."
)


def verdict(paper_delta: float, low: float, high: float) -> str:
    if not (low > 0 or high < 0):  # an interval that could not be computed lands here too
        return "inconclusive"
    return "holds" if (low > 0) == (paper_delta > 0) else "reversed"


def claim_rows(counts: Mapping[Cell, Counts], resamples: int) -> list[list[Value]]:
    rows: list[list[Value]] = []
    for first, second, category in CLAIMS:
        claim = f"{SYSTEMS[first].label} vs {SYSTEMS[second].label}"
        for train in dict.fromkeys(train for train, _ in counts):
            if (train, first) not in counts or (train, second) not in counts:
                continue
            paper = float(
                published()[category][train, first] - published()[category][train, second]
            )
            ours = difference_interval(counts[train, first], counts[train, second], resamples)
            # Judged as printed, so that a reader can check each verdict from its row.
            delta, low, high = (round(float(f[SCORED.index(category)]), 2) for f in ours)
            rows.append(
                [claim, train, category, paper, delta, low, high, verdict(paper, low, high)]
            )
    return rows


def claims_table(counts: Mapping[Cell, Counts], resamples: int, source: str) -> Table:
    caption = f"The paper's claims on our data. {EXPLANATION} {source}"
    return Table(COLUMNS, claim_rows(counts, resamples), caption)
