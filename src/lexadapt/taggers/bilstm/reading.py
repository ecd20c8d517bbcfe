"""A trained encoder, in NumPy alone: from words to their states in context."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.folding import affix_table
from lexadapt.taggers.bilstm.lstm import SIDES, Direction, read_both_ways
from lexadapt.taggers.memory import RowMemory
from lexadapt.vectors.stream import BOUNDARY

# So that a step's gates, and a group's states, stay in the processor's cache.
_SENTENCES_PER_GROUP, _WORDS_PER_GROUP = 128, 3000

_Type = tuple[str, tuple[float, ...]]  # a word in lower case, and its flags
_BOUNDARY_TYPE = (BOUNDARY, (0.0, 0.0, 0.0))


class WordMap(NamedTuple):
    """The part of a later layer that reads the word's input alone, and so can be remembered."""

    weight: np.ndarray  # width × outputs
    bias: np.ndarray


class Group(NamedTuple):
    """Some sentences end to end, longest first."""

    places: np.ndarray  # of their tokens, among all
    lengths: np.ndarray
    mapped: list[np.ndarray]  # for each WordMap: tokens × its outputs
    states: np.ndarray  # tokens × `states_width`


def states_width(learned: State) -> int:
    """Returns the width of a word's states: each direction's at the word, and before it."""
    return 0 if "lstm" in learned.strings("without") else 4 * int(learned.values["hidden"])


class Reader:
    def __init__(
        self, learned: State, frozen: Callable[[list[str]], np.ndarray], maps: Sequence[WordMap]
    ) -> None:
        width, hidden = learned.values["width"], learned.values["hidden"]
        self._frozen, self._affix_table = frozen, affix_table(learned)
        self._affix_rows = inputs.AffixRows(learned.strings("affixes"), learned.strings("without"))
        self._bias = learned.array("encoder.projection.bias", width)
        self._flags = inputs.FLAG_SCALE * learned.array("flags.weight", width, 3).T
        sides = SIDES if states_width(learned) else ()
        self._directions = [Direction(learned, f"encoder.{side}", width, hidden) for side in sides]
        maps = [*(WordMap(side.from_input, side.bias) for side in self._directions), *maps]
        self._edges = np.cumsum([len(bias) for _, bias in maps])[:-1]
        self._weights = np.hstack([weight for weight, _ in maps], dtype=np.float64)
        self._biases = np.hstack([bias for _, bias in maps])
        self._memory = RowMemory(self._mapped, len(self._biases))

    def read(self, tokens: Tokens) -> Iterator[Group]:
        table, types, boundary = self._look_up(tokens)
        columns, sides = np.split(table, self._edges, axis=1), len(self._directions)
        starts = tokens.lengths.cumsum() - tokens.lengths
        for group in _groups(tokens.lengths):
            lengths = tokens.lengths[group]
            firsts = lengths.cumsum() - lengths
            places = np.arange(lengths.sum()) + np.repeat(starts[group] - firsts, lengths)
            rows, states = types[places], np.zeros((len(places), 0), np.float32)
            if sides:
                with_boundary = np.append(rows, boundary)
                states = read_both_ways(self._directions, columns[:sides], with_boundary, lengths)
            mapped = [column[rows] for column in columns[sides:]]
            yield Group(places, lengths, mapped, states.reshape(len(places), -1))

    def _look_up(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray, int]:
        """Returns a table of each word's part in the maps, each token's row, and the boundary's."""
        flags = inputs.flags(tokens)
        # Of the flags, only the capital depends on where a form stands.
        keys = 2 * tokens.ids + flags[:, 0].astype(np.int64)
        _, first, types = np.unique(keys, return_index=True, return_inverse=True)
        words = (normalise(tokens.forms[form]) for form in tokens.ids[first].tolist())
        distinct = zip(words, map(tuple, flags[first].tolist()), strict=True)
        table, rows = self._memory.look_up([*distinct, _BOUNDARY_TYPE])
        return table, rows[types], rows[-1]

    def _mapped(self, types: list[_Type]) -> np.ndarray:
        words = [word for word, _ in types]
        embedded = self._frozen(words) + self._affix_vectors(words) + self._bias
        embedded = embedded + np.array([flags for _, flags in types]) @ self._flags
        return embedded @ self._weights + self._biases

    def _affix_vectors(self, words: list[str]) -> np.ndarray:
        vectors = np.zeros((len(words), self._affix_table.shape[1]), np.float32)
        for rows in self._affix_rows(words).T:
            vectors += self._affix_table[rows]
        return inputs.AFFIX_SCALE * vectors


def _groups(lengths: np.ndarray) -> list[np.ndarray]:
    """Returns groups of sentence numbers, with the longest sentences first."""
    order = np.argsort(-lengths, kind="stable")
    weights = np.maximum(lengths[order], _WORDS_PER_GROUP // _SENTENCES_PER_GROUP)
    return np.split(order, np.flatnonzero(np.diff(weights.cumsum() // _WORDS_PER_GROUP)) + 1)
