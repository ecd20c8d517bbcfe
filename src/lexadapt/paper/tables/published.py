"""The figures that the paper printed. They only ever stand beside ours."""

from functools import cache
from pathlib import Path

import pandas as pd

CRF, NN, ER, AER = PAPER_SYSTEMS = ("CRF", "NN", "NN+ER", "NN+ER+AER")


@cache
def published() -> pd.DataFrame:
    """Indexed by training size and system, with a column for each category."""
    file = Path(__file__).with_suffix(".tsv")
    return pd.read_csv(file, sep="\t", comment="#", index_col=["train", "model"])


def published_words() -> dict[str, int]:
    """The training words of each size."""
    return published().xs("counts", level="model")["All"].astype(int).to_dict()
