"""How seldom each word is followed by what a cut would start with.

`venir` is often followed by `de`, and `vouloir` hardly ever. So `du` is `de le` in `viens du`, and
one word in `veux du`. A treebank has many more of `de` than of `du` to learn this from.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from lexadapt.corpus.layer_names import LEMMA
from lexadapt.corpus.sentence import Sentence

# An unknown word counts as used so often, and followed so often.
_PRIOR_USES, _PRIOR_FOLLOWED = 3, 0.3
_MOST_RARITY = 7


class CutHabits:
    """A word's rarity is n if it is so followed about once in 2 to the n uses of its lemma."""

    def __init__(self, corpus: Sequence[Sentence], first_words: Collection[str]) -> None:
        self._lemmas: dict[str, Counter[str]] = defaultdict(Counter)
        self._uses, self._followed = Counter[str](), Counter[str]()
        for sentence in corpus:
            forms = [form.lower() for form in sentence.forms]
            lemmas = [x or form for x, form in zip(sentence.values(LEMMA), forms, strict=True)]
            for form, lemma in zip(forms, lemmas, strict=True):
                self._lemmas[form][lemma] += 1
            self._uses.update(lemmas)
            self._followed.update(
                a for a, following in pairwise(lemmas) if following in first_words
            )

    def rarities(self) -> dict[str, int]:
        """Returns the rarity of each word that differs in it from an unknown word."""
        found = {word: self.rarity(word) for word in self._lemmas}
        return {word: rarity for word, rarity in found.items() if rarity != USUAL_RARITY}

    def rarity(self, word: str, uses_left_out: int = 0, followed_left_out: int = 0) -> int:
        if word not in self._lemmas:
            return USUAL_RARITY
        [(lemma, _)] = self._lemmas[word].most_common(1)
        return _rarity(self._uses[lemma] - uses_left_out, self._followed[lemma] - followed_left_out)


def _rarity(uses: int, followed: int) -> int:
    odds = (uses + _PRIOR_USES) / (max(followed, 0) + _PRIOR_FOLLOWED)
    return min(int(math.log2(odds)), _MOST_RARITY)


USUAL_RARITY = _rarity(0, 0)
