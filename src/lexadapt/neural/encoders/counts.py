"""The encoder of count vectors: what written text says of a word, whatever its sentence."""

from collections.abc import Collection, Sequence

import numpy as np

from lexadapt.neural.encoders.base import Encoded, WordVectors
from lexadapt.taggers.base import Tokens
from lexadapt.text.words import normalise
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space, unit_rows
from lexadapt.vectors.stream import BOUNDARY

_CAPITAL_SCALE = 3.0  # as for the flag of a capital, so that the two are learned alike
_VECTOR_LENGTH = 4


class CountEncoder:
    def __init__(self, of_words: WordVectors, width: int) -> None:
        self.of_words: WordVectors | None = of_words
        self.width, self._look_up = width, of_words

    def __call__(self, tokens: Tokens) -> Encoded:
        words = [*map(normalise, tokens.forms), BOUNDARY]
        return Encoded(self._look_up(words), tokens.ids, words)


class Frozen:
    """A word's vectors from written text, side by side. A block is zero where there is none.

    word2vec's block has no room at all if it is left out, unless the `projection` that reads these
    inputs was made with room for it.

    `written_case` keeps the last number of `usage`: how often the word is written with a capital.
    That finds names in input that has no capitals.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        without: Collection[str] = (),
        projection: np.ndarray | None = None,
        written_case: bool = False,
    ) -> None:
        self._space, self._contexts, self._without = lexicon.space, lexicon.contexts, without
        self._written_case = written_case
        counted = self._contexts.words.dimensions if self._contexts else 0
        # `usage` is whether each of the first two blocks is there, and then Contexts.usage.
        others = {"contexts": counted, "endings": counted, "usage": 4}
        if projection is not None:
            word2vec = projection.shape[-1] - sum(others.values())
        else:
            word2vec = 0 if "word2vec" in without else self._space.dimensions
        self.widths = {"word2vec": word2vec, **others}
        self.width = sum(self.widths.values())

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        result = np.zeros((len(words), self.width), np.float32)
        edges = np.cumsum(list(self.widths.values()))[:-1]
        blocks = dict(zip(self.widths, np.split(result, edges, axis=1), strict=True))
        usage = blocks["usage"]
        rows = self._space.rows(words)
        usage[:, 0] = rows >= 0
        if "word2vec" not in self._without:
            _fill(blocks["word2vec"], self._space, rows)
        if contexts := self._contexts:
            rows = contexts.words.rows(words)
            _fill(blocks["contexts"], contexts.words, rows)
            usage[:, 1] = rows >= 0
            usage[rows >= 0, 2:] = contexts.usage[rows[rows >= 0]]
            endings = np.array(list(map(contexts.endings.ending_row, words)), np.int64)
            _fill(blocks["endings"], contexts.endings, endings)
        with_capital = _CAPITAL_SCALE * usage[:, -1]
        for name in blocks.keys() & set(self._without):
            blocks[name][:] = 0
        if self._written_case:
            usage[:, -1] = with_capital
        return result

    def of_endings(self, endings: Sequence[str]) -> np.ndarray:
        """The inputs of a word that is unknown but for each ending."""
        return self(endings) * self.only("endings")

    def only(self, block: str) -> np.ndarray:
        return np.repeat([name == block for name in self.widths], list(self.widths.values()))


def _fill(block: np.ndarray, space: Space, rows: np.ndarray) -> None:
    known = rows >= 0
    block[known] = _VECTOR_LENGTH * unit_rows(space.matrix[rows[known]].astype(np.float32))
