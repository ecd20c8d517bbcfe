"""Tagging with a trained BiLSTM, in NumPy alone."""

from collections.abc import Sequence

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.folding import affix_table, frozen_inputs
from lexadapt.taggers.bilstm.layer_tagger import Layers
from lexadapt.taggers.bilstm.lstm import SIDES, Direction, read_both_ways
from lexadapt.taggers.memory import RowMemory
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space
from lexadapt.vectors.stream import BOUNDARY

# So that a step's gates, and a group's states, stay in the processor's cache.
_SENTENCES_PER_GROUP, _WORDS_PER_GROUP = 128, 3000


_Type = tuple[str, tuple[float, ...]]  # a word in lower case, and its flags
_BOUNDARY_TYPE = (BOUNDARY, (0.0, 0.0, 0.0))


class BilstmTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        width, self._hidden = learned.values["width"], learned.values["hidden"]
        without = learned.strings("without")
        self._frozen, self._space = frozen_inputs(learned, lexicon), lexicon.space
        self._affix_rows = inputs.AffixRows(learned.strings("affixes"), without)
        self._affix_table = affix_table(learned)
        self._bias = learned.array("encoder.projection.bias", width)
        self._flags = inputs.FLAG_SCALE * learned.array("flags.weight", width, 3).T
        names = () if "lstm" in without else SIDES
        self._directions = [
            Direction(learned, f"encoder.{name}", width, self._hidden) for name in names
        ]
        head = learned.array("head.1.weight", width, width + 2 * len(names) * self._hidden)
        from_word, self._from_states = np.split(head.T, [width])
        # A type feeds the head, each LSTM's gates and any further layers.
        maps = [from_word, *(direction.from_input for direction in self._directions)]
        biases = [learned.array("head.1.bias", width), *(d.bias for d in self._directions)]
        self._edges = np.cumsum(list(map(len, biases)))
        self._layers, self.label_counts = None, {}
        if "layers" in learned.parts:
            self._layers = Layers(learned.parts["layers"], width, len(self._from_states))
            self.label_counts = self._layers.label_counts
            maps.append(self._layers.from_word)
            biases.append(self._layers.bias)
        self._to_shares, self._share_bias = np.hstack(maps, dtype=np.float64), np.hstack(biases)
        self._memory = RowMemory(self._shares, len(self._share_bias))
        self._output = learned.array("head.4.weight", None, width).T
        self.tag_count = self._output.shape[1]
        self._output_bias = learned.array("head.4.bias", self.tag_count)

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        return self.guess_layers(tokens, with_odds, ())

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses:
        table, types, boundary = self._look_up(tokens)
        from_word, *shares, for_layers = np.split(table, self._edges, axis=1)
        scores = np.empty((len(types), self.tag_count), np.float32)
        layers = self._layers.blank(len(types), names) if self._layers else {}
        starts = tokens.lengths.cumsum() - tokens.lengths
        for group in _groups(tokens.lengths):
            lengths = tokens.lengths[group]
            firsts = lengths.cumsum() - lengths
            places = np.arange(lengths.sum()) + np.repeat(starts[group] - firsts, lengths)
            own, states = types[places], np.zeros((len(places), 0), np.float32)
            if shares:
                states = read_both_ways(self._directions, shares, np.append(own, boundary), lengths)
                states = states.reshape(len(places), -1)
            hidden = from_word[own] + states @ self._from_states
            scores[places] = np.maximum(hidden, 0, out=hidden) @ self._output
            if self._layers and names:
                guessed = self._layers.guess(for_layers[own], states, lengths, names)
                for name in names:
                    layers[name][places] = guessed[name]
        return Guesses.from_scores(scores + self._output_bias, with_odds)._replace(layers=layers)

    def spaces(self, words: list[str]) -> list[Space]:
        """The word2vec vectors or, once they are folded, what untagged text gives each word."""
        return [self._space if self._space.dimensions else Space(words, self._frozen(words))]

    def _affix_vectors(self, words: list[str]) -> np.ndarray:
        vectors = np.zeros((len(words), self._affix_table.shape[1]), np.float32)
        for rows in self._affix_rows(words).T:
            vectors += self._affix_table[rows]
        return inputs.AFFIX_SCALE * vectors

    def _look_up(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray, int]:
        """Returns a table of shares, each token's row in it, and the boundary's."""
        flags = inputs.flags(tokens)
        keys = 2 * tokens.ids + flags[:, 0].astype(np.int64)
        _, first, types = np.unique(keys, return_index=True, return_inverse=True)
        words = (normalise(tokens.forms[form]) for form in tokens.ids[first].tolist())
        distinct = zip(words, map(tuple, flags[first].tolist()), strict=True)
        table, rows = self._memory.look_up([*distinct, _BOUNDARY_TYPE])
        return table, rows[types], rows[-1]

    def _shares(self, types: list[_Type]) -> np.ndarray:
        words = [word for word, _ in types]
        embedded = self._frozen(words) + self._affix_vectors(words) + self._bias
        embedded = embedded + np.array([flags for _, flags in types]) @ self._flags
        return embedded @ self._to_shares + self._share_bias


def _groups(lengths: np.ndarray) -> list[np.ndarray]:
    """Sentence numbers, longest first."""
    order = np.argsort(-lengths, kind="stable")
    weights = np.maximum(lengths[order], _WORDS_PER_GROUP // _SENTENCES_PER_GROUP)
    return np.split(order, np.flatnonzero(np.diff(weights.cumsum() // _WORDS_PER_GROUP)) + 1)
