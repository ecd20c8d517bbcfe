"""How far ER moves words, and AER the unseen ones after them: as a table, and as a picture."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexadapt.paper.tables.figures import COLOURS, MARKERS
from lexadapt.paper.tables.table import Table, Value
from lexadapt.paper.window.embedding import Refined
from lexadapt.text.words import normalise

_TAGS, _WORDS_PER_TAG, _CANDIDATES = 3, 6, 20
_LABEL_SIZE = np.array([0.16, 0.05])  # as shares of the picture's width and height
_ARROW_SIZE = 0.08  # of the median word of W1, as a share of the picture's width
_PANELS = {"W1": "ER: words seen in training (W1)", "W2": "AER: words never seen (W2)"}


def shift_table(runs: Mapping[str, tuple[Refined, pd.DataFrame]], source: str) -> Table:
    """Takes NN+ER+AER's vectors and its predictions, for each size."""
    rows: list[list[Value]] = []
    for train, (refined, predictions) in runs.items():
        unseen = predictions.query("category == 'W2'")["form"].map(normalise).unique().tolist()
        for method, words in ("ER", refined.anchors), ("AER", unseen):
            if words:
                before = refined.initial(words)
                norms = np.linalg.norm(before, axis=1)
                shares = 100 * np.linalg.norm(refined(words) - before, axis=1) / norms
                figures = [np.median(norms), np.median(shares), shares.max()]
                rows.append([train, method, len(words), *map(float, figures)])
    caption = (
        "How far ER moves the distinct training words that have a vector, and AER the distinct "
        "words of W2, in the first seed: their median norm, and the median and the largest shift "
        f"in % of a word's norm. {source}"
    )
    return Table(["train", "method", "words", "norm", "median", "largest"], rows, caption)


def word_shifts(refined: Refined, predictions: pd.DataFrame, title: str) -> Figure:
    """The commonest test words of the tags that have most unseen words, where labels fit."""
    tokens = predictions.assign(word=predictions["form"].map(normalise))
    tags = tokens.query("category == 'W2'").groupby("gold")["word"].nunique().nlargest(_TAGS).index
    tag_of_word = tokens.groupby("word")["gold"].agg(lambda gold: gold.mode()[0])
    tokens = tokens[tokens["word"].map(tag_of_word) == tokens["gold"]]
    commonest = tokens.groupby(["category", "gold"])["word"].value_counts().reset_index()
    shown = commonest.groupby(["category", "gold"]).head(_CANDIDATES)
    shown = shown[shown["gold"].isin(tags) & shown["category"].isin(_PANELS)]

    words = shown["word"].tolist()
    before, after = refined.initial(words), refined(words)
    plane = _plane(after - before)
    origins, shifts = before @ plane, (after - before) @ plane
    factor = _magnification(origins, shifts[(shown["category"] == "W1").to_numpy()])
    tips = origins + factor * shifts
    room = _LABEL_SIZE * np.ptp(tips, axis=0) if words else _LABEL_SIZE
    figure = Figure((10, 5), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, (category, heading) in zip(panels, _PANELS.items(), strict=True):
        labelled: list[int] = []
        for look, tag in enumerate(tags):
            colour = COLOURS[(3, 4, 2)[look]]
            rows: list[int] = []
            is_of_group = (shown["category"] == category) & (shown["gold"] == tag)
            for row in np.flatnonzero(is_of_group).tolist():
                is_clear = (abs(tips[labelled] - tips[row]) > room).any(axis=1).all()
                if is_clear and len(rows) < _WORDS_PER_TAG:
                    rows.append(row)
                    labelled.append(row)
            starts, ends = origins[rows], tips[rows]
            axes.scatter(*starts.T, s=12, color=colour, marker=MARKERS[look], label=tag)
            for row, start, end in zip(rows, starts, ends, strict=True):
                arrow = {"arrowstyle": "->", "color": colour, "shrinkA": 0, "shrinkB": 0}
                axes.annotate("", end, start, arrowprops=arrow)
                away = 4 * np.sign(end - start)
                side = "left" if away[0] > 0 else "right"
                axes.annotate(
                    words[row], end, away, textcoords="offset points", ha=side, va="center",
                    fontsize=8, color=colour, parse_math=False,
                )  # fmt: skip
            axes.update_datalim(ends)
        axes.set(title=heading, xticks=[], yticks=[])
        axes.margins(0.15)
    if len(tags):
        panels[0].legend(frameon=False)
    note = (
        f"{title}. Arrows run from Φ0 towards Φr, in the plane of the shifts' two main axes, "
        f"at {factor} times their length."
    )
    figure.supxlabel(note, fontsize="medium", parse_math=False)
    return figure


def _magnification(origins: np.ndarray, shifts: np.ndarray) -> int:
    """At their true length, the arrows would be shorter than their markers."""
    if not shifts.any():
        return 1
    lengths = np.linalg.norm(shifts, axis=1)
    return max(1, round(_ARROW_SIZE * np.ptp(origins[:, 0]) / np.median(lengths[lengths > 0])))


def _plane(shifts: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(shifts.T @ shifts)[1][:, [-1, -2]]
