"""SGD with one sample a step, as the paper trains, with the gradients written out.

On steps this small, autograd and Lightning take ten times as long as the arithmetic.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas

from lexadapt.paper.window.settings import WindowSettings
from lexadapt.training.losses import LossLog


class Weights(NamedTuple):
    """Updated in place. The last row of the table pads a sentence, and stays zero."""

    table: np.ndarray
    from_window: np.ndarray  # hidden × (width × dimensions), in Fortran order
    from_morphology: np.ndarray  # features × hidden
    hidden_bias: np.ndarray
    output: np.ndarray  # tags × hidden, in Fortran order
    output_bias: np.ndarray


class Sample(NamedTuple):
    window: np.ndarray  # rows of the table
    features: np.ndarray  # the flags and pairs that are present
    gold: int


def descend(
    weights: Weights,
    samples: Iterable[Sample],
    share: Callable[[int], float],
    settings: WindowSettings,
    refine: bool,
    generator: np.random.Generator,
    log: LossLog,
) -> None:
    table, from_window, from_morphology, hidden_bias, output, output_bias = weights
    lengths, rates = np.linalg.norm(table, axis=1), settings.rates
    for step, (window, features, gold) in enumerate(samples):
        rate = rates.layers * share(step)
        inputs, mask = table[window].ravel(), None
        if settings.dropout:
            kept = generator.random(len(inputs), np.float32) >= settings.dropout
            inputs *= (mask := kept / np.float32(1 - settings.dropout))
        hidden = blas.sgemv(1, from_window, inputs) + from_morphology[features].sum(0) + hidden_bias
        hidden = np.tanh(hidden) if settings.activation == "tanh" else np.maximum(hidden, 0)
        scores = output @ hidden + output_bias
        error = np.exp(scores - scores.max())
        error /= error.sum()
        log.add(-np.log(error[gold]))
        error[gold] -= 1  # softmax less the one-hot gold is the loss's gradient at the scores
        slope = 1 - hidden * hidden if settings.activation == "tanh" else hidden > 0
        blame = (error @ output) * slope  # the gradient at the hidden layer's input
        if refine:
            moves = blas.sgemv(-rates.vectors * share(step), from_window, blame, trans=1)
            moves = (moves if mask is None else moves * mask).reshape(len(window), -1)
            _move(table, window.tolist(), moves, lengths, settings.refine)
        # `sger` adds an outer product in place, which is a weight matrix's gradient.
        blas.sger(-rate, error, hidden, a=output, overwrite_a=True)
        blas.sger(-rate, blame, inputs, a=from_window, overwrite_a=True)
        output_bias -= rate * error
        hidden_bias -= (change := rate * blame)
        from_morphology[features] -= change


def _move(
    table: np.ndarray, rows: list[int], moves: np.ndarray, lengths: np.ndarray, freedom: str
) -> None:
    for row, move in zip(rows, moves, strict=True):
        if row == len(table) - 1:
            continue
        vector = table[row]
        if freedom == "lengths":
            vector *= 1 + (move @ vector) / max(vector @ vector, 1e-12)
        else:
            vector += move
        if freedom == "directions":
            vector *= lengths[row] / max(np.sqrt(vector @ vector), 1e-12)
