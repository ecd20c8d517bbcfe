"""An embedding space: the paper's Φ0 over V_emb."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import normalise


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at length 1; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    return matrix / np.where(lengths > 0, lengths, 1)


@dataclass(frozen=True, eq=False)
class Space:
    words: list[str]
    matrix: np.ndarray
    # fastText alone: a vector for each hashed character n-gram, and the lengths of those.
    subwords: np.ndarray | None = None
    subword_lengths: list[int] = field(default_factory=list)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def spell(self, word: str) -> np.ndarray | None:
        """A vector for a word outside V_emb, if the space knows subwords."""
        if self.subwords is None:
            return None
        from gensim.models.fasttext import ft_ngram_hashes

        rows = ft_ngram_hashes(word, *self.subword_lengths, len(self.subwords))
        return self.subwords[rows].mean(axis=0) if rows else None

    def normalised(self) -> "Space":
        """Keyed as the taggers look words up. Of `The` and `the`, the first listed is kept."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            rows.setdefault(normalise(word), row)
        matrix = self.matrix if len(rows) == len(self.words) else self.matrix[list(rows.values())]
        return Space(list(rows), matrix, self.subwords, self.subword_lengths)

    def state(self) -> State:
        arrays = {"matrix": self.matrix}
        if self.subwords is not None:
            arrays["subwords"] = self.subwords
        return State({"words": self.words, "subword_lengths": self.subword_lengths}, arrays)

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, lengths = state.values["words"], state.values["subword_lengths"]
        return cls(words, state.arrays["matrix"], state.arrays.get("subwords"), lengths)

    @classmethod
    def empty(cls, dimensions: int = 0) -> Self:
        return cls([], np.zeros((0, dimensions), np.float32))
