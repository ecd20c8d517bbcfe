"""One table and one figure over the studies of a run."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexadapt.core.outputs import write_lines, write_text
from lexadapt.evaluation.bootstrap import Estimate
from lexadapt.evaluation.figures import Curves, learning_curves, save_figures
from lexadapt.evaluation.latex import to_latex
from lexadapt.evaluation.scores import read_frame
from lexadapt.evaluation.summary import long_table, wide_table


def summary(out: Path, studies: dict[str, Path]) -> None:
    claims = {name: read_frame(folder / "claims.tsv") for name, folder in studies.items()}
    write_lines(out / "claims.tsv", long_table(claims).tsv_lines())
    write_text(out / "claims.tex", to_latex(wide_table(claims), "summary"))
    curves = [_curves(name, folder) for name, folder in studies.items()]
    save_figures({"learning_curves": learning_curves(curves)}, out)


def _curves(study: str, folder: Path) -> Curves:
    sizes, spread = read_frame(folder / "table2.tsv"), read_frame(folder / "uncertainty.tsv")
    estimates = {
        cell: Estimate(
            *(
                np.array(pd.to_numeric(own[name], errors="coerce"))
                for name in ("error", "low", "high")
            )
        )
        for cell, own in spread.groupby(["train", "model"], sort=False)
    }
    return Curves(
        study, estimates, dict(zip(sizes["train"], map(int, sizes["words"]), strict=True))
    )
