"""Our figures beside the paper's. Levels differ by corpus, so it is the gaps that compare."""

import math
from collections.abc import Mapping

from lexadapt.evaluation.bootstrap import difference_interval
from lexadapt.evaluation.published import (
    AER,
    CRF,
    ER,
    NN,
    PAPER_SYSTEMS,
    published,
    published_words,
)
from lexadapt.evaluation.scores import SCORED, Cell, Counts
from lexadapt.evaluation.table import Table, Value

_KINDS = ("All", "W1", "W2")  # those of the paper's Tables 3 and 4, and the first of SCORED
_GAPS = [(AER, CRF), (NN, CRF), (ER, NN), (AER, ER)]


def beside_paper_table(
    counts: Mapping[Cell, Counts], words: Mapping[str, int], source: str
) -> Table:
    rows: list[list[Value]] = []
    for train in (size for size in words if size in published_words()):
        systems = [system for system in PAPER_SYSTEMS if (train, system) in counts]
        paper = {system: published().loc[train, system].to_numpy() for system in systems}
        ours = {system: counts[train, system].mean() for system in systems}
        for first, second in _GAPS:
            if first in systems and second in systems:
                paper[f"{first} vs {second}"] = paper[first] - paper[second]
                ours[f"{first} vs {second}"] = ours[first] - ours[second]
        for label in ours:
            marked = counts[train, systems[0]].marked(ours[label].tolist())
            row: list[Value] = [train, published_words()[train], words[train], label]
            for column in range(len(_KINDS)):
                row += [float(paper[label][column]), marked[column]]
            rows.append(row)
    pairs = [name for kind in _KINDS for name in (f"paper_{kind}", kind)]
    caption = (
        "POS error (%) in the paper's Tables 3 and 4, each beside ours. A row with 'vs' is the "
        "first system's error less the second's, in points. Compare those gaps, as the levels "
        f"differ by corpus. {source}"
    )
    return Table(["train", "paper_words", "words", "model", *pairs], rows, caption)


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
