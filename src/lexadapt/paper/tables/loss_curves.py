"""The figure of the networks' training losses, to check that they converged."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from lexadapt.paper.scores.counts import Cell
from lexadapt.paper.tables.figures import line_style
from lexadapt.paper.tables.published import PAPER_SYSTEMS


def loss_curves(runs: Mapping[Cell, Path], pretraining: Path | None, study: str) -> Figure:
    """Draws a panel for each size. Each path is a folder with a `metrics.csv` for each seed."""
    sizes = list(dict.fromkeys(size for size, _ in runs))
    looks = list(dict.fromkeys([*PAPER_SYSTEMS, *(system for _, system in runs)]))
    count = len(sizes) + (1 if pretraining else 0)
    figure = Figure((max(2.8 * count, 6), 3.4), layout="constrained")
    panels = figure.subplots(1, count, squeeze=False)[0]
    for (size, system), folder in runs.items():
        _draw(panels[sizes.index(size)], folder, size, system, looks)
    for axes in panels[: len(sizes)]:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
    if pretraining:
        _draw(panels[-1], pretraining, "pretraining", "BiLSTM", looks)
    panels[0].set_ylabel("training loss")
    panels[0].legend(frameon=False)
    note = (
        f"training steps (%) in {study}, with a line for each seed\n"
        "BiLSTM's labels are smoothed, so its loss levels off above zero"
    )
    has_bilstm = "BiLSTM" in looks
    figure.supxlabel(
        note if has_bilstm else note.splitlines()[0], fontsize="medium", parse_math=False
    )
    return figure


def _draw(axes: Axes, folder: Path, title: str, system: str, looks: list[str]) -> None:
    style = line_style(system, looks)
    style.update(marker=None, lw=0.9)
    for file in sorted(folder.rglob("metrics.csv")):
        log = pd.read_csv(file)
        axes.plot(100 * log["step"] / log["step"].max(), log["loss"], **style)
        style["label"] = None  # one entry of the legend for all seeds
    axes.set(title=title, xlim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
