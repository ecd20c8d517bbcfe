"""What written text says of each word's surroundings. `counting` makes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexadapt.io.archive import State
from lexadapt.vectors.space import Space


@dataclass(frozen=True, eq=False)
class Contexts:
    words: Space
    # For each word: its log count over the highest, and the share of its uses with a capital.
    usage: np.ndarray
    # The mean vector of the words that have each ending.
    endings: Space

    def of_repeated(self, counts: Mapping[str, int]) -> Self:
        """Returns the contexts of the words that occur twice or more, with nothing on capitals.

        This is for contexts counted in the training words themselves. If every training word had
        them, the tagger would never learn what to do with a word that has none.
        """
        rows = self.words.rows([word for word, count in counts.items() if count > 1])
        kept = sorted({0, *rows[rows >= 0].tolist()})  # the first is the sentences' boundary
        words = Space([self.words.words[row] for row in kept], self.words.matrix[kept])
        return replace(self, words=words, usage=self.usage[kept] * np.array([1, 0], np.float32))

    def state(self) -> State:
        parts = {"words": self.words.state(), "endings": self.endings.state()}
        return State(arrays={"usage": self.usage}, parts=parts)

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, endings = (Space.from_state(state.parts[name]) for name in ("words", "endings"))
        if words.dimensions != endings.dimensions:
            raise ValueError("the vectors of words and of endings differ in size")
        return cls(words, state.array("usage", len(words.words), 2), endings)
