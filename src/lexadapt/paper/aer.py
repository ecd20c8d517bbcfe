"""Artificial embedding refinement (the paper's section 4).

    Φr(t) = Φ0(t) + Σk αk (Φr(nk) − Φ0(nk)),   αk ∝ cos(Φ0(t), Φ0(nk)),   Σk αk = 1

The anchors nk are the words that training refined. Their shifts are the terms in brackets.
"""

from typing import NamedTuple

import numpy as np

from lexadapt.core.progress import progress
from lexadapt.vectors.space import unit_rows

_COSINES_PER_BLOCK = 1 << 22


class Mixture(NamedTuple):
    """Each word's nearest anchors and their α. These depend on Φ0 alone."""

    anchors: np.ndarray
    weights: np.ndarray

    def shifts(self, anchor_shifts: np.ndarray, rows: np.ndarray) -> np.ndarray:
        total = np.zeros((len(rows), anchor_shifts.shape[1]), anchor_shifts.dtype)
        for anchors, weights in zip(self.anchors[rows].T, self.weights[rows].T, strict=True):
            total += weights[:, None] * anchor_shifts[anchors]
        return total


def mix(initial: np.ndarray, anchors: np.ndarray, k: int, accelerator: str = "cpu") -> Mixture:
    """Find each row's `k` nearest among the rows `anchors`, exactly.

    An anchor at a cosine of zero or less gets no weight, since α must be positive. A word with
    no other anchor, such as a zero vector, has none at all, and stays where it is.
    """
    import torch

    from lexadapt.training.devices import torch_device

    k = min(k, len(anchors))
    mixture = Mixture(np.zeros((len(initial), k), np.int32), np.zeros((len(initial), k), "f4"))
    if not k:
        return mixture
    device = torch_device(accelerator)
    targets = torch.tensor(unit_rows(initial[anchors]).T, dtype=torch.float32, device=device)
    size = max(64, _COSINES_PER_BLOCK // len(anchors))
    with progress("AER", "words", len(initial)) as bar:
        for start in range(0, len(initial), size):
            rows = slice(start, start + size)
            # The norm of a word's vector scales all its cosines alike, and cancels in α.
            block = torch.tensor(initial[rows], dtype=torch.float32, device=device)
            cosines, nearest = (block @ targets).topk(k)
            positive = cosines.clamp(min=0)
            weights = (positive / positive.sum(dim=1, keepdim=True)).nan_to_num(0)
            mixture.anchors[rows], mixture.weights[rows] = nearest.cpu(), weights.cpu()
            bar.update(len(block))
    return mixture


def ridge_map(initial: np.ndarray, shifts: np.ndarray, penalty: float) -> np.ndarray:
    """The alternative to AER: an affine map from unit Φ0 to the shift, by ridge regression."""
    inputs = ridge_inputs(initial).astype(np.float64)
    gram = inputs.T @ inputs + penalty * np.eye(inputs.shape[1])
    return np.linalg.solve(gram, inputs.T @ shifts).astype(np.float32)


def ridge_inputs(initial: np.ndarray) -> np.ndarray:
    return np.hstack([unit_rows(initial), np.ones((len(initial), 1), initial.dtype)])
