"""The frozen tables only ever pass through one linear map, so a model stores their images."""

from collections.abc import Sequence

import numpy as np

from lexadapt.io.archive import State
from lexadapt.neural.encoders.counts import CountEncoder, Frozen
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

PROJECTION = "lstms.projection.weight"
# Steps on each side of zero. The rounding is 3% of a number's spread, far below dropout's noise.
_STEPS = 31
_WORDS_PER_BLOCK = 10_000


def _rounded(images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = (abs(images).max(axis=1, initial=0) / _STEPS).astype(np.float32)
    return np.rint(images / np.where(scales > 0, scales, 1)[:, None]).astype(np.int8), scales


class Unfolded:
    """The words' projected inputs, from the lexicon: just what the folded table would give."""

    def __init__(self, learned: State, lexicon: Lexicon) -> None:
        without, written_case = learned.strings("without"), learned.values["written_case"]
        self.frozen = Frozen(lexicon, without, learned.arrays[PROJECTION], written_case)
        self.width, self._compact = learned.values["width"], learned.values["compact"]
        # In double precision, so that the rounding does not depend on how words are batched.
        self._map = learned.array(PROJECTION, learned.values["width"], self.frozen.width).T.astype(
            np.float64
        )

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        steps, scales = self.images(self.frozen(words))
        return steps * scales[:, None]

    def images(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        images = inputs @ self._map
        if self._compact:
            return _rounded(images)
        return images.astype(np.float32), np.ones(len(images), np.float32)


class Folded:
    """A known word has a row, and an unknown word takes the row of its ending, if any.

    A word that is listed by its key has both, as its ending could not be read from the key.
    """

    def __init__(self, learned: State) -> None:
        self.width = learned.values["width"]
        self._words, self._endings = (self._table(learned.parts[n]) for n in ("words", "endings"))

    def _table(self, state: State) -> tuple[Space, np.ndarray]:
        words = state.strings("words")
        steps = state.array("steps", len(words), self.width, kinds="if")
        return Space(words, steps), state.array("scales", len(words))

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        images = np.zeros((len(words), self.width), np.float32)
        by_word = self._words[0].rows(words)
        by_ending = np.full(len(words), -1)
        listed = self._words[0].words
        for position, row in enumerate(by_word.tolist()):
            if row < 0 or listed[row] != words[position]:
                by_ending[position] = self._endings[0].ending_row(words[position])
        for (space, scales), rows in ((self._words, by_word), (self._endings, by_ending)):
            found = rows[rows >= 0]
            images[rows >= 0] += space.matrix[found] * scales[found, None]
        return images


def projected(learned: State, lexicon: Lexicon) -> CountEncoder:
    vectors = Folded(learned) if "words" in learned.parts else Unfolded(learned, lexicon)
    return CountEncoder(vectors, vectors.width)


def fold(learned: State, lexicon: Lexicon) -> State:
    """The same tagger, with no need of the lexicon."""
    arrays = {name: array for name, array in learned.arrays.items() if name != PROJECTION}
    if "words" in learned.parts or "projection" in learned.parts:
        return State(learned.values, arrays, learned.parts)
    unfolded, contexts = Unfolded(learned, lexicon), lexicon.contexts
    words = list(dict.fromkeys([*(contexts.words.words if contexts else []), *lexicon.space.words]))
    endings = contexts.endings.words if contexts else []
    parts = dict(learned.parts)
    for name, keys, inputs in (
        ("words", words, unfolded.frozen),
        ("endings", endings, unfolded.frozen.of_endings),
    ):
        starts = range(0, len(keys) or 1, _WORDS_PER_BLOCK)
        blocks = [unfolded.images(inputs(keys[i : i + _WORDS_PER_BLOCK])) for i in starts]
        steps, scales = map(np.concatenate, zip(*blocks, strict=True))
        parts[name] = State({"words": keys}, {"steps": steps, "scales": scales})
    return State(learned.values, arrays, parts)
