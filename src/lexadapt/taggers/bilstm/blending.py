"""After adapting to few words, going part of the way back to the earlier model's weights.

A few words teach their habits quickly, but also undo some of what far more words had taught.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lexadapt.core.archive import State
from lexadapt.taggers.bilstm.folding import OUTPUT


def blend(
    learned: State, start: Mapping[str, np.ndarray], is_new_tag: Sequence[bool], back: float
) -> None:
    """Moves the network the share `back` of the way to `start`. New tags keep all they learned."""
    for name, array in learned.arrays.items():
        rows = ~np.array(is_new_tag) if name in OUTPUT else slice(None)
        array[rows] += back * (start[name][rows] - array[rows])


def blend_layers(learned: State, earlier: State, back: float) -> None:
    """The rows of new labels come last, and stay as they are."""
    for name, start in earlier.arrays.items():
        rows = learned.arrays[name][: len(start)]
        if rows.shape == start.shape:
            rows += back * (start - rows)
