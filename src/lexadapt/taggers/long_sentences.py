"""Tagging a very long sentence, such as an hour on one line, in overlapping windows."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")

_LONGEST_WHOLE = 1000
# Each window gives the tags of its middle. The margins are there only as context.
_MIDDLE, _MARGIN = 200, 25


class Windows:
    @staticmethod
    def are_needed(sentences: Sequence[Sequence[str]]) -> bool:
        return max(map(len, sentences), default=0) > _LONGEST_WHOLE

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self.pieces: list[Sequence[str]] = []
        self._middles: list[tuple[int, slice]] = []  # for each piece, with its sentence
        self._count = len(sentences)
        for number, sentence in enumerate(sentences):
            step = _MIDDLE if len(sentence) > _LONGEST_WHOLE else _LONGEST_WHOLE
            for start in range(0, len(sentence), step):
                first = max(start - _MARGIN, 0)
                self.pieces.append(sentence[first : start + step + _MARGIN])
                self._middles.append((number, slice(start - first, start - first + step)))

    def rejoin(self, values: list[list[T]]) -> list[list[T]]:
        """Takes a value for each word of each piece, and returns those of the sentences."""
        joined: list[list[T]] = [[] for _ in range(self._count)]
        for (number, middle), of_piece in zip(self._middles, values, strict=True):
            joined[number] += of_piece[middle]
        return joined

    def rejoin_arrays(self, arrays: list[np.ndarray]) -> list[np.ndarray]:
        """Does what `rejoin` does, for arrays with a row a word. No sentence may be empty."""
        parts: list[list[np.ndarray]] = [[] for _ in range(self._count)]
        for (number, middle), of_piece in zip(self._middles, arrays, strict=True):
            parts[number].append(of_piece[middle])
        return [np.concatenate(pieces) for pieces in parts]
