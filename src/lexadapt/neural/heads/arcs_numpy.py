"""The trained head for arcs, in NumPy alone."""

from collections.abc import Iterator

import numpy as np

from lexadapt.io.archive import State
from lexadapt.layers.tree_decoding import best_tree
from lexadapt.neural.heads.labels_numpy import Linear

ARC_WIDTH = 96
FARTHEST = 12  # heads beyond this distance share its score


class ArcHead:
    def __init__(self, learned: State, width: int) -> None:
        self._roles = Linear.of(learned, "roles", width, 4 * ARC_WIDTH)
        self._distances = Linear.of(learned, "distances", width, 2 * FARTHEST + 1)

    def logits(self, inputs: np.ndarray, lengths: np.ndarray) -> Iterator[np.ndarray]:
        """Takes sentences end to end, longest first, and yields each one's words × heads."""
        return self._logits(self._roles(inputs), self._distances(inputs), lengths)

    def _logits(
        self, roles: np.ndarray, by_distance: np.ndarray, lengths: np.ndarray
    ) -> Iterator[np.ndarray]:
        as_dependent, as_head, _, _ = np.split(roles, 4, axis=1)
        positions = np.arange(lengths[0])
        distances = (positions - positions[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
        for first, length in zip(
            (lengths.cumsum() - lengths).tolist(), lengths.tolist(), strict=True
        ):
            words = slice(first, first + length)
            scores = as_dependent[words] @ as_head[words].T / ARC_WIDTH**0.5
            yield scores + by_distance[words][positions[:length, None], distances[:length, :length]]

    def parse(self, inputs: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns each word's head in the best tree, and its arc as words × ARC_WIDTH."""
        roles = self._roles(inputs)
        logits = self._logits(roles, self._distances(inputs), lengths)
        heads = np.array([head for of_sentence in logits for head in best_tree(of_sentence)])
        firsts = np.repeat(lengths.cumsum() - lengths, lengths)
        at_heads = np.where(heads, firsts + heads - 1, np.arange(len(heads)))
        _, _, below, above = np.split(roles, 4, axis=1)
        return heads, np.maximum(below + above[at_heads], 0)
