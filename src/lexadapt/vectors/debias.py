"""Removing the direction that word pairs define (hard debiasing; Bolukbasi et al., 2016)."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.text.words import normalise
from lexadapt.vectors.space import Space, unit_rows

logger = logging.getLogger(__name__)


class Debiased(NamedTuple):
    space: Space
    pairs: int
    # The mean absolute cosine of the direction with the words that should be neutral.
    before: float
    after: float


def debias(space: Space, pairs: Sequence[tuple[str, str]], keep: Iterable[str]) -> Debiased:
    rows = _pair_rows(space, pairs)
    first, second = (unit_rows(space.matrix[side].astype(np.float64)) for side in rows.T)
    _, strengths, axes = np.linalg.svd(first - second, full_matrices=False)
    if strengths[0] < 1e-6:
        raise LexadaptError(
            "the two words of each pair point the same way, so they give no direction"
        )
    direction = axes[0].astype(space.matrix.dtype)
    neutral = np.ones(len(space.words), bool)
    neutral[[*rows.flat, *(row for row in _rows(space, keep) if row >= 0)]] = False
    matrix = space.matrix - np.outer((space.matrix @ direction) * neutral, direction)
    # A pair shares all but that direction, along which its words lie equally far from zero.
    a, b = space.matrix[rows[:, 0]], space.matrix[rows[:, 1]]
    middle = (a + b) / 2
    middle -= np.outer(middle @ direction, direction)
    half = np.outer((a - b) @ direction / 2, direction)
    matrix[rows[:, 0]], matrix[rows[:, 1]] = middle + half, middle - half

    def bias(vectors: np.ndarray) -> float:
        return float(abs(unit_rows(vectors) @ direction)[neutral].mean()) if neutral.any() else 0

    return Debiased(Space(space.words, matrix), len(rows), bias(space.matrix), bias(matrix))


def _rows(space: Space, words: Iterable[str]) -> list[int]:
    words = list(words)
    rows = [space.index.get(word, space.index.get(normalise(word), -1)) for word in words]
    if absent := [word for word, row in zip(words, rows, strict=True) if row < 0]:
        logger.warning("left out, as they have no vector: %s", ", ".join(map(shown, absent[:20])))
    return rows


def _pair_rows(space: Space, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    rows = np.array(_rows(space, (word for pair in pairs for word in pair)), int).reshape(-1, 2)
    if not len(rows := np.unique(np.sort(rows[(rows >= 0).all(axis=1)]), axis=0)):
        raise LexadaptError("no pair has a vector for both of its words")
    used, counts = np.unique(rows, return_counts=True)
    if counts.max() > 1:
        word = shown(space.words[used[counts.argmax()]])
        raise LexadaptError(f"{word} stands twice in the pairs, and can mirror only one word")
    return rows
