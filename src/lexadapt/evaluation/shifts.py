"""A picture of words moved by ER, and of unseen words that AER moves after them."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexadapt.core.words import normalise
from lexadapt.evaluation.figures import COLOURS, MARKERS
from lexadapt.taggers.window.embedding import Refined

_TAGS, _WORDS_PER_TAG, _CANDIDATES = 3, 6, 20
_LABEL_SIZE = np.array([0.16, 0.05])  # as shares of the picture's width and height
_PANELS = {"W1": "ER: words seen in training (W1)", "W2": "AER: words never seen (W2)"}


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
    tips = after @ plane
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
            starts, ends = before[rows] @ plane, after[rows] @ plane
            axes.scatter(*starts.T, s=16, color=colour, marker=MARKERS[look], label=tag)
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
    note = f"{title}. Arrows run from Φ0 to Φr, in the plane of the shifts' two main axes."
    figure.supxlabel(note, fontsize="medium", parse_math=False)
    return figure


def _plane(shifts: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(shifts.T @ shifts)[1][:, [-1, -2]]
