"""Figures of the error rates. Colours are Okabe and Ito's, and shapes repeat what they say."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from lexadapt.io.outputs import atomic
from lexadapt.paper.categories import CATEGORIES
from lexadapt.paper.scores.bootstrap import Estimate
from lexadapt.paper.scores.counts import SCORED, Cell, Counts
from lexadapt.paper.tables.published import ER, NN, PAPER_SYSTEMS, published, published_words
from lexadapt.paper.tables.table import Table

COLOURS = ["#000000", "#56B4E9", "#009E73", "#0072B2", "#D55E00", "#CC79A7", "#E69F00"]
MARKERS = "sv^oDP*"
_KINDS = ["trained, with a vector", "vector only", "trained, no vector", "neither"]


class Curves(NamedTuple):
    """A study's errors, and the training words of its sizes."""

    study: str
    estimates: Mapping[Cell, Estimate]
    words: Mapping[str, int]


def save_figure(figure: Figure, png: Path, pdf: Path) -> None:
    """Publishers refuse Type 3 fonts, the default."""
    for path, kind, undated in ((pdf, "pdf", {"CreationDate": None}), (png, "png", {})):
        with rc_context({"pdf.fonttype": 42}), atomic(path) as partial:
            figure.savefig(partial, format=kind, dpi=150, metadata=undated)


def learning_curves(studies: Sequence[Curves]) -> Figure:
    figure = Figure((4.5 * (len(studies) + 1), 6.4), layout="constrained")
    grid = figure.subplots(2, len(studies) + 1, sharey="row", sharex="col")
    known = [*PAPER_SYSTEMS, *(system for curves in studies for _, system in curves.estimates)]
    looks = list(dict.fromkeys(known))
    for (*panels, theirs), category in zip(grid, ("All", "W2"), strict=True):
        for axes, curves in zip(panels, studies, strict=True):
            _draw_study(axes, curves, SCORED.index(category), looks)
        for system in PAPER_SYSTEMS:
            errors = published().xs(system, level="model")[category]
            theirs.plot(list(published_words().values()), errors, **line_style(system, looks))
        _size_axis(theirs, published_words())
        panels[0].set_ylabel(f"error on {'all' if category == 'All' else category} words (%)")
    titles = [f"Ours: {curves.study}, with 95% intervals" for curves in studies]
    for axes, title in zip(grid[0], [*titles, "Published: RATP-DECODA, single runs"], strict=True):
        axes.set_title(title, parse_math=False)
        axes.legend(frameon=False)
    figure.supxlabel("tagged training words", fontsize="medium")
    return figure


def _draw_study(axes: Axes, curves: Curves, column: int, looks: list[str]) -> None:
    systems = list(dict.fromkeys(system for _, system in curves.estimates))
    for rank, system in enumerate(systems):
        sizes = sorted(
            (s for s in curves.words if (s, system) in curves.estimates),
            key=curves.words.__getitem__,
        )
        value, low, high = np.array([curves.estimates[size, system] for size in sizes])[
            ..., column
        ].T
        # Nudged sideways, so that the intervals do not hide each other.
        x = np.array([curves.words[size] for size in sizes]) * 1.035 ** (
            rank - (len(systems) - 1) / 2
        )
        axes.plot(x, value, **(style := line_style(system, looks)))
        axes.vlines(x, low, high, color=style["color"], lw=0.8)
    _size_axis(axes, curves.words)


def line_style(system: str, looks: list[str]) -> dict[str, Any]:
    lap, look = divmod(looks.index(system), len(COLOURS))
    shape = {"color": COLOURS[look], "marker": MARKERS[look], "ls": "--" if lap else "-"}
    return {"label": system.replace("$", r"\$"), "ms": 4.5, "lw": 1.3, **shape}


def gain_by_length(gains: Table, study: str) -> Figure:
    """Draws ER's gain against the vectors' norm, from `variants.gain_table`."""
    figure = Figure((9, 3.6), layout="constrained")
    frame = pd.DataFrame(gains.rows, columns=gains.columns).sort_values("length", kind="stable")
    for axes, category in zip(figure.subplots(1, 2), ("All", "W2"), strict=True):
        axes.axhline(0, color="0.6", lw=0.8)
        for look, train in enumerate(dict.fromkeys(str(row[0]) for row in gains.rows)):
            line = frame[(frame["train"] == train) & (frame["category"] == category)]
            style = {"color": COLOURS[(3 + look) % len(COLOURS)], "lw": 1.3}
            axes.plot(
                line["length"],
                line["gain"],
                marker=MARKERS[look % len(MARKERS)],
                label=train,
                **style,
            )
            axes.vlines(line["length"], line["low"], line["high"], **style)
            if train in published_words():
                paper = published()[category]
                axes.axhline(
                    paper[train, NN] - paper[train, ER],
                    ls=":",
                    label=f"{train}, published",
                    **style,
                )
        ticks = frame["length"].round(3).unique()
        axes.set(xscale="log", xlabel="length of every vector")
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        axes.set_xticks([], minor=True)
        axes.set_ylabel(f"ER's gain on {'all' if category == 'All' else category} words (points)")
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.suptitle(f"{study}, with 95% intervals", fontsize="medium", parse_math=False)
    return figure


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


def _points(counts: Counts | None) -> np.ndarray:
    if counts is None:
        return np.zeros(len(CATEGORIES))
    return 100 * counts.errors.sum((0, 1))[1:] / counts.words[..., 0].sum()


def errors_by_category(counts: Mapping[Cell, Counts], study: str) -> Figure:
    sizes = list(dict.fromkeys(size for size, _ in counts))
    systems = list(dict.fromkeys(system for _, system in counts))
    labels = [system.replace("$", r"\$") for system in systems]
    figure = Figure((10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(sizes), sharey=True, squeeze=False)[0]
    for axes, size in zip(panels, sizes, strict=True):
        points = np.array([_points(counts.get((size, system))) for system in systems])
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
        axes.bar_label(
            bars, [f"{total:.1f}" if total else "" for total in points.sum(axis=1)], padding=2
        )
        axes.set(title=size, xlim=(0, 1.2 * points.sum(axis=1).max() or 1))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=4)
    label = f"errors per 100 test words, by kind of word ({study}; each panel has its own scale)"
    figure.supxlabel(label, fontsize="medium", parse_math=False)
    return figure
