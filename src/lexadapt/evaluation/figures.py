"""Figures of the error rates. Colours are Okabe and Ito's, and shapes repeat what they say."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from lexadapt.core.files import atomic
from lexadapt.corpus.categories import CATEGORIES
from lexadapt.evaluation.bootstrap import Estimate
from lexadapt.evaluation.published import published
from lexadapt.evaluation.scores import SCORED, Cell, Counts
from lexadapt.taggers.systems import SYSTEMS

COLOURS = ["#000000", "#56B4E9", "#009E73", "#0072B2", "#D55E00", "#CC79A7", "#E69F00"]
MARKERS = "sv^oDP*"
_KINDS = ["trained, with a vector", "vector only", "trained, no vector", "neither"]


def save_figures(figures: Mapping[str, Figure], files: Iterable[Path]) -> None:
    """Each file from the figure of its stem. Publishers refuse Type 3 fonts, the default."""
    for file in files:
        kind = file.suffix[1:]
        undated = {"CreationDate": None} if kind == "pdf" else {}
        with rc_context({"pdf.fonttype": 42}), atomic(file) as partial:
            figures[file.stem].savefig(partial, format=kind, dpi=150, metadata=undated)


def learning_curves(
    estimates: Mapping[Cell, Estimate], words: Mapping[str, int], study: str
) -> Figure:
    figure = Figure((9, 6.4), layout="constrained")
    grid = figure.subplots(2, 2, sharey="row", sharex="col")
    paper = published()
    paper_words = paper.xs("counts", level="model")["All"].astype(int).to_dict()
    systems = list(dict.fromkeys(system for _, system in estimates))
    for (ours, theirs), category in zip(grid, ("All", "W2"), strict=True):
        column = SCORED.index(category)
        for rank, system in enumerate(systems):
            value, low, high = np.array([estimates[size, system] for size in words])[..., column].T
            # Nudged sideways, so that the intervals do not hide each other.
            x = np.array(list(words.values())) * 1.035 ** (rank - (len(systems) - 1) / 2)
            ours.plot(x, value, **_style(system))
            ours.vlines(x, low, high, color=_style(system)["color"], lw=0.8)
        for system in (system for system in SYSTEMS if ("D10", system) in paper.index):
            errors = paper.xs(system, level="model")[category]
            theirs.plot(list(paper_words.values()), errors, **_style(system))
        ours.set_ylabel("error on all words (%)" if category == "All" else "error on W2 words (%)")
        _size_axis(ours, words)
        _size_axis(theirs, paper_words)
    grid[0, 0].set_title(f"Ours: {study}, with 95% intervals", parse_math=False)
    grid[0, 1].set_title("Published: RATP-DECODA, single runs")
    for axes in grid[0]:
        axes.legend(frameon=False)
    figure.supxlabel("tagged training words", fontsize="medium")
    return figure


def _style(system: str) -> dict[str, Any]:
    look, label = list(SYSTEMS).index(system), SYSTEMS[system].label
    return {"label": label, "color": COLOURS[look], "marker": MARKERS[look], "ms": 4.5, "lw": 1.3}


def _size_axis(axes: Axes, words: Mapping[str, int]) -> None:
    axes.set(xscale="log", yscale="log")
    axes.set_xticks(list(words.values()), [f"{name}\n{count:,}" for name, count in words.items()])
    axes.set_xticks([], minor=True)
    axes.tick_params(axis="x", labelsize="small")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5, 7)))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y", color="0.9")
    axes.spines[["top", "right"]].set_visible(False)


def errors_by_category(counts: Mapping[Cell, Counts], study: str) -> Figure:
    sizes = list(dict.fromkeys(size for size, _ in counts))
    systems = list(dict.fromkeys(system for _, system in counts))
    labels = [SYSTEMS[system].label for system in systems]
    figure = Figure((10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(sizes), sharey=True, squeeze=False)[0]
    for axes, size in zip(panels, sizes, strict=True):
        cells = [counts[size, system] for system in systems]
        points = np.array([100 * c.errors.sum((0, 1))[1:] / c.words[..., 0].sum() for c in cells])
        starts = points.cumsum(axis=1) - points
        for kind, (name, hatch) in enumerate(zip(CATEGORIES, ["", "//", "", "xx"], strict=True)):
            bars = axes.barh(
                labels,
                points[:, kind],
                left=starts[:, kind],
                color=COLOURS[(3, 6, 0, 1)[kind]],
                hatch=hatch,
                edgecolor="white",
                linewidth=0,
                label=f"{name}: {_KINDS[kind]}",
            )
        axes.bar_label(bars, [f"{total:.1f}" for total in points.sum(axis=1)], padding=2)
        axes.set(title=size, xlim=(0, 1.2 * points.sum(axis=1).max() or 1))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=4)
    label = f"errors per 100 test words, by kind of word ({study}; each panel has its own scale)"
    figure.supxlabel(label, fontsize="medium", parse_math=False)
    return figure
