"""A trained decoder, in NumPy alone. `decoder` has a drawing of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexadapt.corpus.layer_names import DEPREL, HEAD
from lexadapt.io.archive import State
from lexadapt.neural.heads.arcs_numpy import ARC_WIDTH, ArcHead
from lexadapt.neural.heads.labels_numpy import Linear
from lexadapt.neural.lstm_numpy import SIDES, Direction, read_both_ways


class WordMap(NamedTuple):
    """The part of a later layer that reads the word's input alone, and so can be remembered."""

    weight: np.ndarray  # width × outputs
    bias: np.ndarray


class Decoder:
    def __init__(self, learned: State, word_width: int, inputs: int) -> None:
        """Of its `inputs`, the first `word_width` are the word's own."""
        names, self._is_of_turns = learned.strings("names"), learned.values["of_turns"]
        width, hidden = learned.values["width"], learned.values["hidden"]
        enter = Linear.of(learned, "enter", inputs, width)
        from_word, self._from_states = np.split(enter.weight, [word_width])
        self.word_map = WordMap(from_word, enter.bias)
        sides = SIDES if self._is_of_turns or HEAD in names else ()
        self._directions = [Direction(learned, side, width, hidden) for side in sides]
        reads = dict.fromkeys(names, 2 * hidden if self._is_of_turns else width)
        if HEAD in names:
            self._arcs = ArcHead(learned, 2 * hidden)
            self._root_labels = learned.values["root_labels"]
            reads[DEPREL] = ARC_WIDTH
        self._labels = {
            name: Linear.of(learned, str(number), reads[name])
            for number, name in enumerate(names)
            if name != HEAD
        }
        self.label_counts = dict.fromkeys(names, 0)
        self.label_counts |= {name: len(head.bias) for name, head in self._labels.items()}

    def blank(self, tokens: int, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Returns room for what `guess` gives."""
        return {
            name: np.empty(tokens, np.int64)
            if name == HEAD
            else np.empty((tokens, self.label_counts[name]), np.float32)
            for name in names
        }

    def guess(
        self, from_word: np.ndarray, states: np.ndarray, lengths: np.ndarray, names: Sequence[str]
    ) -> dict[str, np.ndarray]:
        """Takes sentences end to end, longest first. Returns words × labels, or the heads."""
        words = np.maximum(from_word + states @ self._from_states, 0)  # words × width
        if self._is_of_turns:
            words = self._in_context(words, lengths)
        inputs, guessed = dict.fromkeys(names, words), {}
        if HEAD in names:
            in_context = self._in_context(words, lengths)
            guessed[HEAD], inputs[DEPREL] = self._arcs.parse(in_context, lengths)
        guessed |= {name: self._labels[name](inputs[name]) for name in names if name != HEAD}
        if HEAD in names:
            is_root = guessed[HEAD][:, None] == 0
            guessed[DEPREL][:, self._root_labels] = np.where(is_root, np.inf, -np.inf)
        return guessed

    def _in_context(self, words: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        inputs = np.pad(words, [(0, 1), (0, 0)])  # the boundary's are zeros
        shares = [inputs @ side.from_input + side.bias for side in self._directions]
        states = read_both_ways(self._directions, shares, np.arange(len(inputs)), lengths)
        return states[:, :, 0].reshape(len(words), -1)
