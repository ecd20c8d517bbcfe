"""Tagging with a trained BiLSTM, in NumPy alone."""

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.folding import affix_table, frozen_inputs
from lexadapt.taggers.memory import RowMemory
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space
from lexadapt.vectors.stream import BOUNDARY

# So that a step's gates, and a group's states, stay in the processor's cache.
_SENTENCES_PER_GROUP, _WORDS_PER_GROUP = 128, 3000


_Type = tuple[str, tuple[float, ...]]  # a word in lower case, and its flags
_BOUNDARY_TYPE = (BOUNDARY, (0.0, 0.0, 0.0))


class _Direction:
    """One LSTM. As sigmoid(x) = (1 + tanh(x / 2)) / 2, one tanh serves all four gates."""

    def __init__(self, learned: State, name: str, width: int, hidden: int) -> None:
        def gates(part: str, *shape: int) -> np.ndarray:
            array = learned.array(f"encoder.{name}.{part}_l0", 4 * hidden, *shape)
            enter, forget, cell, leave = np.split(array, 4)
            return np.concatenate([enter / 2, forget / 2, leave / 2, cell]).T.astype(np.float32)

        self.bias = gates("bias_ih") + gates("bias_hh")
        self.from_input = gates("weight_ih", width)
        self._from_state = np.ascontiguousarray(gates("weight_hh", hidden))

    def read(
        self, shares: np.ndarray, types: np.ndarray, steps: list[np.ndarray], out: np.ndarray
    ) -> None:
        """Write each token's state, and the one before it. `steps` lists tokens, and shrinks.

        `shares` has what each type adds to the gates. The last of `types` is the boundary's.
        """
        size = len(self._from_state)
        state, cell = np.zeros((2, 1, size), np.float32)
        state = self._step(shares[types[-1:]], state, cell)  # the boundary opens every sentence
        state, cell = (array.repeat(len(steps[0]), axis=0) for array in (state, cell))
        for tokens in steps:
            out[tokens, 1] = state = state[: len(tokens)]
            out[tokens, 0] = state = self._step(shares[types[tokens]], state, cell[: len(tokens)])

    def _step(self, gates: np.ndarray, state: np.ndarray, cell: np.ndarray) -> np.ndarray:
        gates += state @ self._from_state
        np.tanh(gates, out=gates)
        size = state.shape[1]
        opened = gates[:, : 3 * size] + 1
        cell *= opened[:, size : 2 * size]
        cell += opened[:, :size] * gates[:, 3 * size :]
        cell *= 0.5
        state = np.tanh(cell)
        state *= opened[:, 2 * size :]
        state *= 0.5
        return state


class BilstmTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        width, self._hidden = learned.values["width"], learned.values["hidden"]
        without = learned.strings("without")
        self._frozen, self._space = frozen_inputs(learned, lexicon), lexicon.space
        self._affix_rows = inputs.AffixRows(learned.strings("affixes"), without)
        self._affix_table = affix_table(learned)
        self._bias = learned.array("encoder.projection.bias", width)
        self._flags = inputs.FLAG_SCALE * learned.array("flags.weight", width, 3).T
        names = () if "lstm" in without else ("rightward", "leftward")
        self._directions = [_Direction(learned, name, width, self._hidden) for name in names]
        head = learned.array("head.1.weight", width, width + 2 * len(names) * self._hidden)
        from_word, self._from_states = np.split(head.T, [width])
        # A type feeds the head and each LSTM's gates. One product gives all its shares.
        maps = [from_word, *(direction.from_input for direction in self._directions)]
        biases = [learned.array("head.1.bias", width), *(d.bias for d in self._directions)]
        self._to_shares, self._share_bias = np.hstack(maps, dtype=np.float64), np.hstack(biases)
        self._edges = np.cumsum(list(map(len, biases)))[:-1]
        self._memory = RowMemory(self._shares, len(self._share_bias))
        self._output = learned.array("head.4.weight", None, width).T
        self.tag_count = self._output.shape[1]
        self._output_bias = learned.array("head.4.bias", self.tag_count)

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        table, types, boundary = self._look_up(tokens)
        from_word, *shares = np.split(table, self._edges, axis=1)
        scores = np.empty((len(types), self.tag_count), np.float32)
        starts = tokens.lengths.cumsum() - tokens.lengths
        for group in _groups(tokens.lengths):
            lengths = tokens.lengths[group]
            firsts = lengths.cumsum() - lengths
            places = np.arange(lengths.sum()) + np.repeat(starts[group] - firsts, lengths)
            hidden = from_word[types[places]]
            if shares:
                states = self._states(shares, np.append(types[places], boundary), lengths)
                hidden += states @ self._from_states
            scores[places] = np.maximum(hidden, 0, out=hidden) @ self._output
        return Guesses.from_scores(scores + self._output_bias, with_odds)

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

    def _states(
        self, shares: list[np.ndarray], types: np.ndarray, lengths: np.ndarray
    ) -> np.ndarray:
        states = np.empty((lengths.sum(), 2, 2, self._hidden), np.float32)
        ends = lengths.cumsum()
        firsts, lasts = ends - lengths, ends - 1
        going = list(enumerate(np.searchsorted(-lengths, -np.arange(lengths[0])).tolist()))
        orders = [firsts[:n] + t for t, n in going], [lasts[:n] - t for t, n in going]
        for side, direction in enumerate(self._directions):
            direction.read(shares[side], types, orders[side], states[:, side])
        return states.reshape(len(states), -1)


def _groups(lengths: np.ndarray) -> list[np.ndarray]:
    """Sentence numbers, longest first."""
    order = np.argsort(-lengths, kind="stable")
    weights = np.maximum(lengths[order], _WORDS_PER_GROUP // _SENTENCES_PER_GROUP)
    return np.split(order, np.flatnonzero(np.diff(weights.cumsum() // _WORDS_PER_GROUP)) + 1)
