"""The further layers of a trained BiLSTM, in NumPy alone. `layer_network` trains them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexadapt.core.archive import State
from lexadapt.corpus.layer_names import DEPREL, HEAD
from lexadapt.layers.tree_decoding import best_tree
from lexadapt.taggers.bilstm import likeness
from lexadapt.taggers.bilstm.lstm import SIDES, Direction, read_both_ways
from lexadapt.taggers.bilstm.reading import WordMap

ARC_WIDTH = 96
FARTHEST = 12  # heads beyond this distance share its score


class _Linear(NamedTuple):
    weight: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, learned: State, name: str, inputs: int, outputs: int | None = None) -> Self:
        weight = learned.array(f"{name}.weight", outputs, inputs)
        return cls(weight.T, learned.array(f"{name}.bias", len(weight)))

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self.weight + self.bias


class Layers:
    """The layers of turns read one more BiLSTM, as a parse does. The others read a hidden layer."""

    def __init__(self, learned: State, word_width: int, states_width: int) -> None:
        names, self._is_of_turns = learned.strings("names"), learned.values["of_turns"]
        width, hidden = learned.values["width"], learned.values["hidden"]
        further_inputs = likeness.WIDTH if self._is_of_turns else 0
        enter = _Linear.of(learned, "enter", word_width + states_width + further_inputs, width)
        from_word, self._from_states = np.split(enter.weight, [word_width])
        self.word_map = WordMap(from_word, enter.bias)
        sides = SIDES if self._is_of_turns or HEAD in names else ()
        self._directions = [Direction(learned, side, width, hidden) for side in sides]
        reads = dict.fromkeys(names, 2 * hidden if self._is_of_turns else width)
        if HEAD in names:
            self._roles = _Linear.of(learned, "roles", 2 * hidden, 4 * ARC_WIDTH)
            self._distances = _Linear.of(learned, "distances", 2 * hidden, 2 * FARTHEST + 1)
            self._root_labels = learned.values["root_labels"]
            reads[DEPREL] = ARC_WIDTH
        self._outputs = {
            name: _Linear.of(learned, str(number), reads[name])
            for number, name in enumerate(names)
            if name != HEAD
        }
        self.label_counts = dict.fromkeys(names, 0)
        self.label_counts |= {name: len(output.bias) for name, output in self._outputs.items()}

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
            words = self._context(words, lengths)
        inputs, guessed = dict.fromkeys(names, words), {}
        if HEAD in names:
            guessed[HEAD], inputs[DEPREL] = self._parse(self._context(words, lengths), lengths)
        guessed |= {name: self._outputs[name](inputs[name]) for name in names if name != HEAD}
        if HEAD in names:
            is_root = guessed[HEAD][:, None] == 0
            guessed[DEPREL][:, self._root_labels] = np.where(is_root, np.inf, -np.inf)
        return guessed

    def _context(self, words: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        inputs = np.pad(words, [(0, 1), (0, 0)])  # the boundary's are zeros
        shares = [inputs @ side.from_input + side.bias for side in self._directions]
        states = read_both_ways(self._directions, shares, np.arange(len(inputs)), lengths)
        return states[:, :, 0].reshape(len(words), -1)

    def _parse(self, context: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns each word's head, and what the output for relations reads."""
        as_dependent, as_head, below, above = np.split(self._roles(context), 4, axis=1)
        by_distance, positions = self._distances(context), np.arange(lengths[0])
        distances = (positions - positions[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
        firsts, found = lengths.cumsum() - lengths, []
        for first, length in zip(firsts.tolist(), lengths.tolist(), strict=True):
            words = slice(first, first + length)
            scores = as_dependent[words] @ as_head[words].T / ARC_WIDTH**0.5  # words × heads
            scores += by_distance[words][positions[:length, None], distances[:length, :length]]
            found += best_tree(scores)
        heads = np.array(found)
        at_heads = np.where(heads, np.repeat(firsts, lengths) + heads - 1, np.arange(len(heads)))
        return heads, np.maximum(below + above[at_heads], 0)
