"""An embedding space: the paper's Φ0 over V_emb."""

import logging
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Self

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import LARGEST_NUMBER, MAX_DIMENSIONS
from lexadapt.io.archive import State
from lexadapt.text.privacy import index_of, is_key, key_of
from lexadapt.text.words import normalise, straighten

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

logger = logging.getLogger(__name__)

_ALIKE = 0.95


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Returns each row scaled to a norm of 1. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    if (extreme := (lengths[:, 0] < 1e-15) | (lengths[:, 0] > 1e15)).any():
        # Their squares leave the range of a 32-bit float.
        lengths[extreme, 0] = np.linalg.norm(matrix[extreme].astype(np.float64), axis=1)
    return matrix / np.where(lengths > 0, lengths, 1)


def check_numbers(matrix: np.ndarray, name: str) -> None:
    if matrix.dtype.kind not in "fiu":
        raise LexadaptError(f"{name} must be real numbers, not {matrix.dtype}")
    if matrix.size and not max(float(matrix.max()), -float(matrix.min())) <= LARGEST_NUMBER:
        raise LexadaptError(
            f"{name}: NaN, an infinity, or a number beyond the limit of {LARGEST_NUMBER:g}"
        )


@dataclass(frozen=True, eq=False)
class Space:
    words: list[str]
    matrix: np.ndarray
    # fastText alone: a vector for each hashed character n-gram, and the lengths of those.
    subwords: np.ndarray | None = None
    subword_lengths: list[int] = field(default_factory=list)

    @cached_property
    def index(self) -> dict[str, int]:
        return index_of(self.words)

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.words), default=0)

    def rows(self, words: Iterable[str]) -> np.ndarray:
        """-1 for a word that has none."""
        return np.fromiter(map(self.index.get, words, repeat(-1)), np.int64)

    def ending_row(self, word: str) -> int:
        """Returns, in a space of endings, the row of the word's longest ending, or -1."""
        if is_key(word):
            return -1
        for length in range(min(len(word), self._longest), 0, -1):
            if (row := self.index.get(word[-length:])) is not None:
                return row
        return -1

    def hiding(self, private: Container[str]) -> tuple["Space", list[int]]:
        """Returns the space with keys for these words, and the row that each of its rows was.

        The keys come last and sorted, as the order of words would tell how they were said.
        """
        public = [row for row, word in enumerate(self.words) if word not in private]
        hidden = sorted(
            (key_of(word), row) for row, word in enumerate(self.words) if word in private
        )
        words = [*(self.words[row] for row in public), *(key for key, _ in hidden)]
        rows = [*public, *(row for _, row in hidden)]
        return replace(self, words=words, matrix=self.matrix[rows]), rows

    def without_hidden(self) -> "Space":
        rows = [row for row, word in enumerate(self.words) if not is_key(word)]
        if len(rows) == len(self.words):
            return self
        return replace(self, words=[self.words[row] for row in rows], matrix=self.matrix[rows])

    def keyed(self) -> "KeyedVectors":
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dimensions)
        if self.words:
            keyed.add_vectors(self.words, self.matrix)
        return keyed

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
            rows.setdefault(normalise(straighten(word)), row)
        matrix = self.matrix if len(rows) == len(self.words) else self.matrix[list(rows.values())]
        return Space(list(rows), matrix, self.subwords, self.subword_lengths)

    def state(self) -> State:
        arrays = {"matrix": self.matrix}
        if self.subwords is not None:
            arrays["subwords"] = self.subwords
        return State({"words": self.words, "subword_lengths": self.subword_lengths}, arrays)

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, lengths = state.strings("words"), state.values["subword_lengths"]
        matrix, subwords = state.array("matrix", len(words), None), None
        if matrix.shape[1] > MAX_DIMENSIONS:
            raise ValueError(f"vectors pass the limit of {MAX_DIMENSIONS:,} dimensions")
        if "subwords" in state.arrays:
            subwords = state.array("subwords", None, matrix.shape[1])
            if not (
                len(subwords) and len(lengths) == 2 and all(n in range(1, 1000) for n in lengths)
            ):
                raise ValueError("the table of subwords is empty, or their lengths are none")
        return cls(words, matrix, subwords, lengths)

    @classmethod
    def empty(cls, dimensions: int = 0) -> Self:
        return cls([], np.zeros((0, dimensions), np.float32))


def warn_if_alike(space: Space) -> None:
    sample = unit_rows(space.matrix[:: len(space.words) // 2000 + 1].astype(np.float64))
    if (count := len(sample)) < 20:
        return
    cosine = (np.square(sample.sum(axis=0)).sum() - count) / (count * (count - 1))
    if cosine > _ALIKE:
        logger.warning(
            "the vectors are nearly all alike (mean cosine %.3f), so they tell words apart badly. "
            "They need more text, some millions of words, or more `vectors: epochs`",
            cosine,
        )
