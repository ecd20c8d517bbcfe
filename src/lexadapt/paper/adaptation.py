"""AER on anyone's vectors, from before and after a fine-tuning."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.paper.aer import mix
from lexadapt.vectors.space import Space, check_numbers

# Less than this is what saving vectors as text does to them, not a refinement.
_ROUNDING = 1e-5
_ROWS_PER_BLOCK = 20_000


def adapt_matrix(
    initial: np.ndarray,
    refined: np.ndarray,
    seen: np.ndarray | None,
    k: int,
    accelerator: str = "cpu",
) -> np.ndarray:
    """Row i of both is one word. `seen` lists the trained rows; by default, those that moved."""
    if initial.ndim != 2 or initial.shape != refined.shape:
        raise LexadaptError(
            f"expected two matrices of one shape, but got {initial.shape} and {refined.shape}"
        )
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise LexadaptError(f"k must be at least 1, and a whole number, not {shown(k)}")
    check_numbers(initial, "the initial vectors")
    check_numbers(refined, "the refined vectors")
    if initial.dtype.kind != "f" or initial.itemsize < 4:  # whose differences would overflow
        initial = initial.astype(np.result_type(initial, np.float32))
    blocks = np.array_split(np.arange(len(initial)), len(initial) // _ROWS_PER_BLOCK + 1)
    moves = np.concatenate([abs(refined[b] - initial[b]).max(axis=1, initial=0) for b in blocks])
    anchors = np.flatnonzero(moves > _ROUNDING) if seen is None else seen
    if not len(anchors):
        raise LexadaptError("no word was refined, so there is no shift to carry")
    if seen is None and len(anchors) == len(initial):
        raise LexadaptError(
            "every vector has moved, as under weight decay or rescaling. Name the words that "
            "training saw, with `seen` (--seen)"
        )
    mixture = mix(initial, anchors, k, accelerator)
    adapted = initial.astype(np.result_type(initial, np.float32))
    shifts = refined[anchors] - adapted[anchors]
    for rows in blocks:
        adapted[rows] += mixture.shifts(shifts, rows)
    adapted[anchors] = refined[anchors]
    return adapted


def adapt_space(
    initial: Space, refined: Space, seen: Iterable[str] | None, k: int, accelerator: str = "cpu"
) -> Space:
    """`refined` may hold only the trained words. Those that `initial` lacks are appended."""
    if initial.dimensions != refined.dimensions:
        raise LexadaptError(
            f"the initial vectors have {initial.dimensions} dimensions, "
            f"but the refined ones {refined.dimensions}"
        )
    rows = initial.rows(refined.words)
    if not (rows >= 0).any():
        raise LexadaptError("the initial and the refined vectors have no word in common")
    aligned = initial.matrix.copy()
    aligned[rows[rows >= 0]] = refined.matrix[rows >= 0]
    anchors = None
    if seen is not None:
        shared = refined.index.keys() & initial.index.keys() & set(seen)
        anchors = np.array(sorted(initial.index[word] for word in shared), np.int64)
    adapted = adapt_matrix(initial.matrix, aligned, anchors, k, accelerator)
    new = np.flatnonzero(rows < 0)
    words = initial.words + [refined.words[row] for row in new]
    return Space(words, np.vstack([adapted, refined.matrix[new]]) if len(new) else adapted)
