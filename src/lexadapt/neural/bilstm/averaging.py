"""Averaging an adapted network's weights with those that it started from.

A few words teach their habits quickly, but also undo some of what far more words had taught.
"""

import numpy as np

from lexadapt.io.archive import State


def average_with_earlier(learned: State, earlier: State, share: float) -> None:
    """The earlier weights get this share. A new label's row, which is last or NaN there, stays."""
    for name in learned.arrays.keys() & earlier.arrays.keys():
        start = earlier.arrays[name]
        rows = learned.arrays[name][: len(start)]
        if rows.shape == start.shape:
            rows += share * np.nan_to_num(start - rows)
