"""Our figures beside the paper's. Levels differ by corpus, so it is the gaps that compare."""

import math
from collections.abc import Mapping

import numpy as np

from lexadapt.paper.categories import CATEGORIES
from lexadapt.paper.scores.bootstrap import difference_interval
from lexadapt.paper.scores.counts import SCORED, Cell, Counts, percent
from lexadapt.paper.tables.published import (
    AER,
    CRF,
    ER,
    NN,
    PAPER_SYSTEMS,
    published,
    published_words,
)
from lexadapt.paper.tables.table import Table, Value

_KINDS = ("All", "W1", "W2")  # those of the paper's Tables 3 and 4, and the first of SCORED
_GAPS = [(AER, CRF), (NN, CRF), (ER, NN), (AER, ER)]


def beside_paper_table(
    counts: Mapping[Cell, Counts], words: Mapping[str, int], source: str
) -> Table:
    rows: list[list[Value]] = []
    for train in (size for size in words if size in published_words()):
        systems = [system for system in PAPER_SYSTEMS if (train, system) in counts]
        paper = {system: _published_errors(train, system) for system in systems}
        ours = {system: _our_errors(counts[train, system]) for system in systems}
        for first, second in _GAPS:
            if first in systems and second in systems:
                paper[f"{first} vs {second}"] = paper[first] - paper[second]
                ours[f"{first} vs {second}"] = ours[first] - ours[second]
        for label in ours:
            *of_scored, without_vector = ours[label].tolist()
            marked = counts[train, systems[0]].marked(of_scored)[: len(_KINDS)]
            row: list[Value] = [train, published_words()[train], words[train], label]
            for pair in zip(paper[label].tolist(), [*marked, without_vector], strict=True):
                row += pair
            rows.append(row)
    pairs = [name for kind in (*_KINDS, "W3+W4") for name in (f"paper_{kind}", kind)]
    caption = (
        "POS error (%) in the paper's Tables 3 and 4, each beside ours. A row with 'vs' is the "
        "first system's error less the second's, in points. Compare those gaps, as the levels "
        "differ by corpus. The paper does not print its error on W3+W4, the words with no vector, "
        f"but its Tables 2-4 imply it, to within 0.6 points. {source}"
    )
    return Table(["train", "paper_words", "words", "model", *pairs], rows, caption)


def _published_errors(train: str, system: str) -> np.ndarray:
    """Returns those on _KINDS, and then on W3 and W4: what W1 and W2 leave of all the errors."""
    errors = published().loc[train, system][list(_KINDS)].to_numpy()
    w1, w2, w3, w4 = published().loc[train, "counts"][list(CATEGORIES)]
    return np.append(errors, errors @ [w1 + w2 + w3 + w4, -w1, -w2] / (w3 + w4))


def _our_errors(counts: Counts) -> np.ndarray:
    """Returns those on SCORED, and then on W3 and W4 together."""
    columns = [SCORED.index("W3"), SCORED.index("W4")]
    errors, words = (side[..., columns].sum() for side in (counts.errors, counts.words))
    return np.append(counts.mean(), percent(errors, words))


def unseen_table(
    variants: Mapping[str, Mapping[Cell, Counts]], resamples: int, title: str, source: str
) -> Table:
    """Returns ER's gain over each variant's NN, and how far that NN is behind the CRF."""
    rows: list[list[Value]] = []
    for train in dict.fromkeys(train for counts in variants.values() for train, _ in counts):
        for name, counts in variants.items():
            if all((train, system) in counts for system in (CRF, NN, ER)):
                rows += [
                    [train, name, kind, *_unseen_figures(counts, train, kind, resamples)]
                    for kind in _KINDS
                ]
    caption = (
        f"{title} POS error (%) of three systems; ER's gain over NN in points, with its 95% "
        f"interval; and NN's error less the CRF's. Both gaps stand beside the paper's. {source}"
    )
    columns = ["train", "variant", "category", CRF, NN, ER, "gain", "low", "high", "paper_gain"]
    return Table([*columns, "behind_crf", "paper_behind_crf"], rows, caption)


def _unseen_figures(
    counts: Mapping[Cell, Counts], train: str, kind: str, resamples: int
) -> list[float]:
    column, systems = SCORED.index(kind), (CRF, NN, ER)
    ours = {system: counts[train, system].mean()[column] for system in systems}
    paper = {system: published()[kind].get((train, system), math.nan) for system in systems}
    gain = difference_interval(counts[train, NN], counts[train, ER], resamples)
    return [
        *ours.values(),
        *(figure[column] for figure in gain),
        paper[NN] - paper[ER],
        ours[NN] - ours[CRF],
        paper[NN] - paper[CRF],
    ]
