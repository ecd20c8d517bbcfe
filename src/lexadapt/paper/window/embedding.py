"""The lookup layer: Φ0 from the lexicon, and Φr as Φ0 plus what a run has learned."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexadapt.io.archive import State
from lexadapt.paper import aer
from lexadapt.vectors.space import Space, unit_rows

# Marks a run of NN that has no vector for a word outside V_task.
UNSEEN_ARE_UNKNOWN = "unseen_are_unknown"


class Initial:
    """Φ0, at the one length that the network sees."""

    def __init__(self, space: Space, length: float | None) -> None:
        self.space, self._length = space, length

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        rows = self.space.rows(words)
        vectors = np.empty((len(words), self.space.dimensions), np.float32)
        vectors[rows >= 0] = self.space.matrix[rows[rows >= 0]]
        for position in np.flatnonzero(rows < 0).tolist():
            spelt = self.space.spell(words[position])
            vectors[position] = self._unknown if spelt is None else spelt
        return self._scaled(vectors)

    def unknown(self) -> np.ndarray:
        """Returns what a word with no vector gets, as one row."""
        return self._scaled(self._unknown[None].astype(np.float32))

    def _scaled(self, vectors: np.ndarray) -> np.ndarray:
        return vectors if self._length is None else self._length * unit_rows(vectors)

    @cached_property
    def _unknown(self) -> np.ndarray:
        """The mean vector. Most words are rare, so it looks like a rare word."""
        if not self.space.words:
            return np.full(self.space.dimensions, self.space.dimensions**-0.5)
        return self.space.matrix.mean(axis=0, dtype=np.float64)


class Refined:
    """Φr: a trained row for a word of V_task, AER's shift for another of V_emb, else Φ0."""

    def __init__(self, learned: State, space: Space) -> None:
        self.initial = Initial(space, learned.values["vector_length"])
        words = learned.strings("refined_words")
        self._trained = Space(words, learned.array("refined", len(words), space.dimensions))
        self._carried = learned.parts.get("carried")
        self._unseen_are_unknown = learned.values.get(UNSEEN_ARE_UNKNOWN, False)
        self.anchors = [word for word in self._trained.words if word in space.index]
        rows = [self._trained.index[word] for word in self.anchors]
        self.anchor_shifts = self._trained.matrix[rows] - self.initial(self.anchors)
        if self._carried:
            self._check(self._carried, space)

    def _check(self, carried: State, space: Space) -> None:
        if "ridge" in carried.arrays:
            carried.array("ridge", space.dimensions + 1, space.dimensions)
            return
        anchors = carried.array("anchors", len(space.words), None, kinds="iu")
        carried.array("weights", *anchors.shape)
        if anchors.size and not 0 <= anchors.min() <= anchors.max() < len(self.anchors):
            raise ValueError("AER names an anchor that there is not")

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        vectors = self.initial(words)
        trained = self._trained.rows(words)
        if self._unseen_are_unknown:
            vectors[trained < 0] = self.initial.unknown()
        if self._carried:
            rows = self.initial.space.rows(words)
            unseen = (rows >= 0) & (trained < 0)
            vectors[unseen] += self._shifts(self._carried.arrays, rows[unseen], vectors[unseen])
        vectors[trained >= 0] = self._trained.matrix[trained[trained >= 0]]
        return vectors

    def _shifts(
        self, carried: dict[str, np.ndarray], rows: np.ndarray, initial: np.ndarray
    ) -> np.ndarray:
        if "ridge" in carried:
            return aer.ridge_inputs(initial) @ carried["ridge"]
        return aer.Mixture(**carried).shifts(self.anchor_shifts, rows)
