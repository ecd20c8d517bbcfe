"""What the network knows of a word before it sees a sentence."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from lexadapt.core.privacy import index_of
from lexadapt.core.words import shape_flags
from lexadapt.taggers.base import Tokens
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space, unit_rows

# Scaling an input scales how fast its weights learn. Affixes overfit; the rare flags lag.
AFFIX_SCALE, FLAG_SCALE = 0.5, 3.0
_VECTOR_LENGTH = 4
_PREFIXES, _SUFFIXES = (1, 2, 3), (1, 2, 3, 4)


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
        with_capital = FLAG_SCALE * usage[:, -1]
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


class AffixRows:
    """The rows of affixes in the table that training learns. Row 0 is for the unseen."""

    def __init__(self, known: Sequence[str], without: Collection[str]) -> None:
        self.index = index_of(list(known), first=1)
        self.size = len(known) + 1
        self._is_used = "affixes" not in without

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """Returns the rows, as words × affixes."""
        index = self.index if self._is_used else {}
        rows = [index.get(affix, 0) for word in words for affix in affixes(word)]
        return np.array(rows, np.int64).reshape(-1, len(_PREFIXES + _SUFFIXES))


def _fill(block: np.ndarray, space: Space, rows: np.ndarray) -> None:
    known = rows >= 0
    block[known] = _VECTOR_LENGTH * unit_rows(space.matrix[rows[known]].astype(np.float32))


def distinct_affixes(words: Iterable[str]) -> set[str]:
    return {affix for word in words for affix in affixes(word)} - {""}


def affixes(word: str) -> list[str]:
    """Returns a word's prefixes and suffixes. An affix longer than the word is empty."""
    prefixes = [f"{word[:n]}_" if len(word) >= n else "" for n in _PREFIXES]
    return prefixes + [f"_{word[-n:]}" if len(word) >= n else "" for n in _SUFFIXES]


def flags(tokens: Tokens) -> np.ndarray:
    """Returns tokens × 3 flags. A capital counts only where it tells something: not at the start
    of a sentence, nor in a sentence written all in capitals."""
    result = np.array(list(map(shape_flags, tokens.forms)), np.float32)[tokens.ids]
    has_lower = np.array([form != form.upper() for form in tokens.forms])[tokens.ids]
    sentence = tokens.sentence_of_token()
    result[:, 0] *= np.bincount(sentence, has_lower)[sentence] > 0
    result[tokens.lengths.cumsum() - tokens.lengths, 0] = 0
    return result
