"""What the network knows of a word before it sees a sentence."""

from collections.abc import Collection, Sequence

import numpy as np

from lexadapt.core.words import shape_flags
from lexadapt.taggers.base import Tokens
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space, unit_rows
from lexadapt.vectors.stream import BOUNDARY

# Scaling an input scales how fast its weights learn. Affixes overfit; the rare flags lag.
AFFIX_SCALE, FLAG_SCALE = 0.5, 3.0
_VECTOR_LENGTH = 4
_PREFIXES, _SUFFIXES = (1, 2, 3), (1, 2, 3, 4)


class Frozen:
    """A word's vectors from written text, side by side. A block is zero where there is none."""

    def __init__(self, lexicon: Lexicon, without: Collection[str] = ()) -> None:
        self._space, self._contexts, self._without = lexicon.space, lexicon.contexts, without
        counted = self._contexts.words.dimensions if self._contexts else 0
        # `usage` is whether each of the first two blocks is there, and then Contexts.usage.
        self.widths = {
            "word2vec": self._space.dimensions,
            "contexts": counted,
            "endings": counted,
            "usage": 4,
        }
        self.width = sum(self.widths.values())

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        result = np.zeros((len(words), self.width), np.float32)
        edges = np.cumsum(list(self.widths.values()))[:-1]
        blocks = dict(zip(self.widths, np.split(result, edges, axis=1), strict=True))
        usage = blocks["usage"]
        usage[:, 0] = _fill(blocks["word2vec"], self._space, self._space.rows(words))
        if contexts := self._contexts:
            rows = contexts.words.rows(words)
            usage[:, 1] = _fill(blocks["contexts"], contexts.words, rows)
            usage[rows >= 0, 2:] = contexts.usage[rows[rows >= 0]]
            endings = np.array(list(map(contexts.endings.ending_row, words)), np.int64)
            _fill(blocks["endings"], contexts.endings, endings)
        for name in blocks.keys() & set(self._without):
            blocks[name][:] = 0
        return result

    def of_endings(self, endings: Sequence[str]) -> np.ndarray:
        """The inputs of a word that is unknown but for each ending."""
        return self(endings) * self.only("endings")

    def only(self, block: str) -> np.ndarray:
        return np.repeat([name == block for name in self.widths], list(self.widths.values()))


class OwnRows:
    """The rows of words and affixes in the tables that training learns. Row 0 is for the unseen."""

    def __init__(self, words: Sequence[str], without: Collection[str]) -> None:
        self._without = without
        self.words = {word: row for row, word in enumerate([*words, BOUNDARY], 1)}
        known = sorted({affix for word in words for affix in affixes(word)} - {""})
        self.affixes = {affix: row for row, affix in enumerate(known, 1)}
        self.sizes = len(words) + 2, len(known) + 1

    def __call__(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        rows = np.array([self.words.get(word, 0) for word in words], np.int64)
        parts = [self.affixes.get(affix, 0) for word in words for affix in affixes(word)]
        by_word = np.array(parts, np.int64).reshape(-1, len(_PREFIXES + _SUFFIXES))
        return rows * ("words" not in self._without), by_word * ("affixes" not in self._without)


def _fill(block: np.ndarray, space: Space, rows: np.ndarray) -> np.ndarray:
    known = rows >= 0
    block[known] = _VECTOR_LENGTH * unit_rows(space.matrix[rows[known]].astype(np.float32))
    return known


def affixes(word: str) -> list[str]:
    """Always as many; those that the word is too short for are empty."""
    prefixes = [f"{word[:n]}_" if len(word) >= n else "" for n in _PREFIXES]
    return prefixes + [f"_{word[-n:]}" if len(word) >= n else "" for n in _SUFFIXES]


def flags(tokens: Tokens) -> np.ndarray:
    """Each token's three flags. A capital counts only where it tells something: not at the start
    of a sentence, nor in a sentence written all in capitals."""
    result = np.array(list(map(shape_flags, tokens.forms)), np.float32)[tokens.ids]
    has_lower = np.array([form != form.upper() for form in tokens.forms])[tokens.ids]
    sentence = tokens.sentence_of_token()
    result[:, 0] *= np.bincount(sentence, has_lower)[sentence] > 0
    result[tokens.lengths.cumsum() - tokens.lengths, 0] = 0
    return result
