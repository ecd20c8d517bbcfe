"""What written text says of each word's surroundings. `counting` makes it."""

from dataclasses import dataclass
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

    def state(self) -> State:
        parts = {"words": self.words.state(), "endings": self.endings.state()}
        return State(arrays={"usage": self.usage}, parts=parts)

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, endings = (Space.from_state(state.parts[name]) for name in ("words", "endings"))
        if words.dimensions != endings.dimensions:
            raise ValueError("the vectors of words and of endings differ in size")
        return cls(words, state.array("usage", len(words.words), 2), endings)
