"""What every encoder offers. It is frozen, so it needs no torch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lexadapt.taggers.base import Tokens

WordVectors = Callable[[Sequence[str]], np.ndarray]


class Encoded(NamedTuple):
    """`table[rows]` is tokens × width, in the order of the sentences. Tokens may share a row."""

    table: np.ndarray  # its last row is for the boundary of a sentence
    rows: np.ndarray
    words: list[str]  # of each row, in lower case


class Encoder(Protocol):
    width: int
    # Only if a word gets the same numbers in every sentence, so that they can be remembered.
    of_words: WordVectors | None

    def __call__(self, tokens: Tokens) -> Encoded: ...
