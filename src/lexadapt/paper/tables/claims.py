"""A verdict on each of the paper's claims."""

import math
from collections.abc import Mapping

from lexadapt.paper.scores.bootstrap import difference_interval
from lexadapt.paper.scores.counts import SCORED, Cell, Counts
from lexadapt.paper.tables.published import AER, CRF, ER, NN, published, published_words
from lexadapt.paper.tables.table import Table, Value

CLAIMS = [(AER, CRF, "All"), (AER, CRF, "W2"), (ER, NN, "All"), (ER, NN, "W2"), (AER, ER, "W2")]
COLUMNS = ["claim", "train", "category", "paper_delta", "delta", "low", "high", "verdict", "better"]
LEAD = ["claim", "train", "category", "better"]
EXPLANATION = (
    "Better names the system that is clearly ahead. A difference is the first system's error less "
    "the second's, in points: the published one, then ours with its 95% interval by a paired "
    "bootstrap of test dialogs and seeds. The verdict says only whether the two have one sign."
)
_COMPARABLE = 1.5


def verdict(paper_delta: float, low: float, high: float) -> str:
    if not (low > 0 or high < 0):  # an interval that could not be computed lands here too
        return "inconclusive"
    return "holds" if (low > 0) == (paper_delta > 0) else "reversed"


def better(first: str, second: str, low: float, high: float) -> str:
    if math.isnan(low):  # a test set of one sentence has no interval
        return "unknown"
    return first if high < 0 else second if low > 0 else "neither"


def is_comparable(train: str, words: int) -> bool:
    theirs = published_words().get(train)
    return bool(theirs and 1 / _COMPARABLE <= words / theirs <= _COMPARABLE)


def claim_rows(
    counts: Mapping[Cell, Counts], words: Mapping[str, int], resamples: int
) -> list[list[Value]]:
    rows: list[list[Value]] = []
    for first, second, category in CLAIMS:
        theirs = published()[category]
        for train in words:
            if (train, first) not in counts or (train, second) not in counts:
                continue
            paper = float(
                theirs.get((train, first), math.nan) - theirs.get((train, second), math.nan)
            )
            ours = difference_interval(counts[train, first], counts[train, second], resamples)
            # Judged as printed, so that a reader can check each verdict from its row.
            delta, low, high = (round(float(f[SCORED.index(category)]), 2) for f in ours)
            judged = (
                verdict(paper, low, high)
                if is_comparable(train, words[train])
                else "not-comparable"
            )
            figures = [paper, delta, low, high]
            rows.append(
                [
                    f"{first} vs {second}",
                    train,
                    category,
                    *figures,
                    judged,
                    better(first, second, low, high),
                ]
            )
    return rows


def claims_table(
    counts: Mapping[Cell, Counts], words: Mapping[str, int], resamples: int, source: str
) -> Table:
    caption = f"The paper's claims on our data. {EXPLANATION} {source}"
    return Table(COLUMNS, claim_rows(counts, words, resamples), caption, LEAD)
