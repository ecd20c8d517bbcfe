"""Tagging with a trained window network, in numpy alone."""

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.window import features
from lexadapt.taggers.window.embedding import Refined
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

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        shares = self._shares(tokens.forms)
        windows = features.windows(tokens, len(shares))
        output = self._arrays["output_weight"].T
        scores = np.empty((len(windows), output.shape[1]), np.float32)
        for start in range(0, len(windows), _TOKENS_PER_BLOCK):
            block = windows[start : start + _TOKENS_PER_BLOCK]
            hidden = shares[0][block[:, 0]]
            for position in range(1, len(shares)):
                hidden += shares[position][block[:, position]]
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

    def _shares(self, forms: list[str]) -> list[np.ndarray]:
        """What each form adds to the hidden layer from each position of the window.

        The layer is linear in its inputs, so its product is taken once a form, not once a token.
        """
        vectors = np.pad(self._embedding(list(map(normalise, forms))), [(0, 1), (0, 0)])
        width = self._values["width"]
        edges = vectors.shape[1] * np.arange(1, width + 1)
        *positions, own = np.split(self._arrays["hidden_weight"].T, edges)
        shares = [vectors @ weights for weights in positions]
        morphology = features.morphology(forms, self._values["pairs"])
        shares[width // 2][:-1] += morphology @ own + self._arrays["hidden_bias"]
        return shares
