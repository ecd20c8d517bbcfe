"""One table and one figure over the studies of a run."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexadapt.io.outputs import write_lines, write_text
from lexadapt.paper.scores.bootstrap import Estimate
from lexadapt.paper.scores.counts import read_frame
from lexadapt.paper.tables.figures import Curves, learning_curves, save_figure
from lexadapt.paper.tables.latex import to_latex
from lexadapt.paper.tables.summary import across_table, long_table, wide_table
from lexadapt.paper.tables.writing import write_table


def summary_claims(studies: list[str], claims: list[Path], tsv: Path, latex: Path) -> None:
    """Each list here has an item for each study."""
    frames = dict(zip(studies, map(read_frame, claims), strict=True))
    write_lines(tsv, long_table(frames).tsv_lines())
    write_text(latex, to_latex(wide_table(frames), "summary:claims"))


def summary_curves(
    studies: list[str], table2: list[Path], uncertainty: list[Path], png: Path, pdf: Path
) -> None:
    save_figure(learning_curves(list(map(_curves, studies, table2, uncertainty))), png, pdf)


def claims_across_draws(studies: list[str], tables: list[Path], tsv: Path, latex: Path) -> None:
    frames = dict(zip(studies, map(read_frame, tables), strict=True))
    write_table(across_table(frames), tsv, latex)


def _curves(study: str, table2: Path, uncertainty: Path) -> Curves:
    sizes, estimates = read_frame(table2), {}
    for cell, rows in read_frame(uncertainty).groupby(["train", "model"], sort=False):
        columns = (pd.to_numeric(rows[name], errors="coerce") for name in ("error", "low", "high"))
        estimates[cell] = Estimate(*map(np.array, columns))
    words = dict(zip(sizes["train"], map(int, sizes["words"]), strict=True))
    return Curves(study, estimates, words)
