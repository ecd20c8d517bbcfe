"""What the network reads of a word's spelling: its affixes and three flags."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from lexadapt.taggers.base import Tokens
from lexadapt.text.privacy import index_of
from lexadapt.text.words import shape_flags

# Scaling an input scales how fast its weights learn. Affixes overfit; the rare flags lag.
AFFIX_SCALE, FLAG_SCALE = 0.5, 3.0
_PREFIXES, _SUFFIXES = (1, 2, 3), (1, 2, 3, 4)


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
