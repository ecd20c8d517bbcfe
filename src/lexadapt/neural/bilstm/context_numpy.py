"""The trained LSTMs over an encoder, in NumPy alone. `context` is their twin in torch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexadapt.io.archive import State
from lexadapt.neural.bilstm import spelling
from lexadapt.neural.bilstm.likeness import likeness
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.encoders.base import Encoder
from lexadapt.neural.heads.decoder_numpy import WordMap
from lexadapt.neural.lstm_numpy import SIDES, Direction, read_both_ways
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.memory import RowMemory
from lexadapt.text.words import normalise
from lexadapt.vectors.stream import BOUNDARY

AFFIX_TABLE = "affix_table.weight"
# So that a step's gates, and a group's states, stay in the processor's cache.
_SENTENCES_PER_GROUP, _WORDS_PER_GROUP = 128, 3000

_Type = tuple[str, tuple[float, ...]]  # a word in lower case, and its flags
_BOUNDARY_TYPE = (BOUNDARY, (0.0, 0.0, 0.0))


class Group(NamedTuple):
    """Some sentences end to end, longest first."""

    places: np.ndarray  # of their tokens, among all
    lengths: np.ndarray
    mapped: list[np.ndarray]  # for each WordMap: tokens × its outputs
    states: np.ndarray  # tokens × the rest of `Shape.output_width`


def affix_table(learned: State) -> np.ndarray:
    table = learned.array(AFFIX_TABLE, len(learned.values["affixes"]) + 1, learned.values["width"])
    return table.astype(np.float16, copy=False) if learned.values["compact"] else table


class Context:
    def __init__(self, learned: State, encoder: Encoder, maps: Sequence[WordMap]) -> None:
        """The encoder's rows have passed through the network's projection."""
        self._shape = shape = Shape(**learned.values)
        self._encoder, self._affix_table = encoder, affix_table(learned)
        self._affix_rows = spelling.AffixRows(shape.affixes, shape.without)
        self._bias = learned.array("lstms.projection.bias", shape.width)
        self._flags = spelling.FLAG_SCALE * learned.array("flags.weight", shape.width, 3).T
        self._directions = [
            Direction(learned, f"lstms.{side}", shape.width, shape.hidden)
            for side in (() if "lstm" in shape.without else SIDES)
        ]
        maps = [*(WordMap(side.from_input, side.bias) for side in self._directions), *maps]
        self._edges = np.cumsum([len(bias) for _, bias in maps])[:-1]
        self._weights = np.hstack([weight for weight, _ in maps], dtype=np.float64)
        self._biases = np.hstack([bias for _, bias in maps])
        self._memory = RowMemory(self._mapped_types, len(self._biases))

    def read(self, tokens: Tokens) -> Iterator[Group]:
        is_remembered, alike = self._encoder.of_words is not None, None
        if self._shape.compares_words or not is_remembered:
            encoded = self._encoder(tokens)
        if self._shape.compares_words:
            alike = likeness(tokens, encoded)
        if is_remembered:
            table, rows = self._look_up(tokens)
        else:
            rows = np.append(encoded.rows, len(encoded.table) - 1)
            flags = np.pad(spelling.flags(tokens), [(0, 1), (0, 0)])
            words = [encoded.words[row] for row in rows.tolist()]
            table = self._mapped(encoded.table[rows], words, flags).astype(np.float32)
            rows = np.arange(len(rows))
        starts = tokens.lengths.cumsum() - tokens.lengths
        for group in _groups(tokens.lengths):
            lengths = tokens.lengths[group]
            firsts = lengths.cumsum() - lengths
            places = np.arange(lengths.sum()) + np.repeat(starts[group] - firsts, lengths)
            mapped, states = self._read_group(table, np.append(rows[places], rows[-1]), lengths)
            if alike is not None:
                states = np.hstack([states, alike[places]])
            yield Group(places, lengths, mapped, states)

    def _read_group(
        self, table: np.ndarray, rows: np.ndarray, lengths: np.ndarray
    ) -> tuple[list[np.ndarray], np.ndarray]:
        """`rows` are those of the tokens, and then the boundary's."""
        columns, sides = np.split(table, self._edges, axis=1), len(self._directions)
        states = np.zeros((len(rows) - 1, 0), np.float32)
        if sides:
            states = read_both_ways(self._directions, columns[:sides], rows, lengths)
        return [column[rows[:-1]] for column in columns[sides:]], states.reshape(len(rows) - 1, -1)

    def _look_up(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
        """Returns a table of each word's part in the maps; each token's row, and the boundary's."""
        flags = spelling.flags(tokens)
        # Of the flags, only the capital depends on where a form stands.
        keys = 2 * tokens.ids + flags[:, 0].astype(np.int64)
        _, first, types = np.unique(keys, return_index=True, return_inverse=True)
        words = (normalise(tokens.forms[form]) for form in tokens.ids[first].tolist())
        distinct = zip(words, map(tuple, flags[first].tolist()), strict=True)
        table, rows = self._memory.look_up([*distinct, _BOUNDARY_TYPE])
        return table, np.append(rows[types], rows[-1])

    def _mapped_types(self, types: list[_Type]) -> np.ndarray:
        assert self._encoder.of_words
        words, flags = [word for word, _ in types], np.array([flags for _, flags in types])
        return self._mapped(self._encoder.of_words(words), words, flags)

    def _mapped(self, vectors: np.ndarray, words: list[str], flags: np.ndarray) -> np.ndarray:
        embedded = vectors + self._affix_vectors(words) + self._bias
        return (embedded + flags @ self._flags) @ self._weights + self._biases

    def _affix_vectors(self, words: list[str]) -> np.ndarray:
        vectors = np.zeros((len(words), self._affix_table.shape[1]), np.float32)
        for rows in self._affix_rows(words).T:
            vectors += self._affix_table[rows]
        return spelling.AFFIX_SCALE * vectors


def _groups(lengths: np.ndarray) -> list[np.ndarray]:
    """Returns groups of sentence numbers, with the longest sentences first."""
    order = np.argsort(-lengths, kind="stable")
    weights = np.maximum(lengths[order], _WORDS_PER_GROUP // _SENTENCES_PER_GROUP)
    return np.split(order, np.flatnonzero(np.diff(weights.cumsum() // _WORDS_PER_GROUP)) + 1)
