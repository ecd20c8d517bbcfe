"""What written text says of each word's surroundings. `counting` makes it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lexadapt.core.archive import State
from lexadapt.vectors.space import Space


@dataclass(frozen=True, eq=False)
class Contexts:
    words: Space
    # For each word: its log count over the highest, and the share of its uses with a capital.
    usage: np.ndarray
    # The mean vector of the words that have each ending.
    endings: Space

    @cached_property
    def _longest_ending(self) -> int:
        return max(map(len, self.endings.words), default=0)

    def ending_row(self, word: str) -> int:
        """The row of the longest known ending, or -1."""
        for length in range(min(len(word), self._longest_ending), 0, -1):
            if (row := self.endings.index.get(word[-length:])) is not None:
                return row
        return -1

    def state(self) -> State:
        parts = {"words": self.words.state(), "endings": self.endings.state()}
        return State(arrays={"usage": self.usage}, parts=parts)

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, endings = (Space.from_state(state.parts[name]) for name in ("words", "endings"))
        return cls(words, state.arrays["usage"], endings)
