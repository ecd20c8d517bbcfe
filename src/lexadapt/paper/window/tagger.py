"""Tagging with a trained window network, in numpy alone."""

import numpy as np

from lexadapt.io.archive import State
from lexadapt.paper.window import features
from lexadapt.paper.window.embedding import Refined
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.memory import RowMemory
from lexadapt.text.words import normalise
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

_TOKENS_PER_BLOCK = 256  # keeps the hidden layer in the processor's cache


class WindowTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        self._values, self._arrays = learned.values, learned.arrays
        self._embedding = Refined(learned, lexicon.space)
        width, pairs = learned.values["width"], learned.strings("pairs")
        if not (lexicon.space.dimensions and range(width) and width % 2):
            raise ValueError("the window is empty, or has no centre")
        inputs = width * lexicon.space.dimensions + 3 + len(pairs)
        hidden = len(learned.array("hidden_weight", None, inputs))
        learned.array("hidden_bias", hidden)
        self.tag_count = len(learned.array("output_weight", None, hidden))
        learned.array("output_bias", self.tag_count)
        edges = lexicon.space.dimensions * np.arange(1, width + 1)
        *positions, self._from_morphology = np.split(
            self._arrays["hidden_weight"].T.astype(np.float64), edges
        )
        self._from_vector = np.hstack(positions)
        self._width, self._hidden = width, hidden
        self._memory = RowMemory(self._shares, width * hidden)

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        table, rows = self._memory.look_up([*tokens.forms, None])
        # One row of `shares` for each form at each position.
        shares = table.reshape(-1, self._hidden)
        windows = self._width * rows[features.windows(tokens, self._width)] + np.arange(self._width)
        output = self._arrays["output_weight"].T
        scores = np.empty((len(windows), output.shape[1]), np.float32)
        for start in range(0, len(windows), _TOKENS_PER_BLOCK):
            block = windows[start : start + _TOKENS_PER_BLOCK]
            hidden = shares.take(block[:, 0], axis=0)
            for position in range(1, self._width):
                hidden += shares.take(block[:, position], axis=0)
            if self._values["activation"] == "tanh":
                np.tanh(hidden, out=hidden)
            else:
                np.maximum(hidden, 0, out=hidden)
            np.matmul(hidden, output, out=scores[start : start + _TOKENS_PER_BLOCK])
        return Guesses.from_scores(scores + self._arrays["output_bias"], with_odds)

    def spaces(self, words: list[str]) -> list[Space]:
        """Φ0, and Φr if training refined it."""
        refined = self._embedding
        if not self._values["refined_words"]:
            return [refined.initial.space]
        return [Space(words, refined.initial(words)), Space(words, refined(words))]

    def _shares(self, forms: list[str | None]) -> np.ndarray:
        """Returns what each form adds to the hidden layer from each position of the window.

        The layer is linear in its inputs, so its product is taken once a form, not once a token.
        None stands beyond a sentence's ends, and adds nothing.
        """
        known = [form or "" for form in forms]
        shares = self._embedding(list(map(normalise, known))) @ self._from_vector
        of_centre = features.morphology(known, self._values["pairs"]) @ self._from_morphology
        centre = self._width // 2 * self._hidden
        shares[:, centre : centre + self._hidden] += of_centre + self._arrays["hidden_bias"]
        shares[[form is None for form in forms]] = 0
        return shares
