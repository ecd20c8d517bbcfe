"""The baseline: a linear-chain CRF over words, their n-grams, affixes and shapes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pycrfsuite

from lexadapt.core.archive import State
from lexadapt.core.progress import progress
from lexadapt.core.words import normalise, shape_flags
from lexadapt.taggers.base import Guesses, Task, Tokens
from lexadapt.taggers.settings import CrfSettings
from lexadapt.vectors.lexicon import Lexicon

_REACH = 2
# The words, bigrams and trigrams of the window, as slices of it.
_SPANS = [(i, i + n) for n in (1, 2, 3) for i in range(2 * _REACH + 2 - n)]


def _own_features(form: str, longest_affix: int) -> list[str]:
    word = normalise(form)
    lengths = range(1, min(longest_affix, len(word)) + 1)
    flags = zip(("capital", "digit", "symbol"), shape_flags(form), strict=True)
    return [
        "bias",
        *(f"prefix={word[:n]}" for n in lengths),
        *(f"suffix={word[-n:]}" for n in lengths),
        *(name for name, present in flags if present),
    ]


def features(tokens: Tokens, longest_affix: int) -> Iterator[list[list[str]]]:
    """For each sentence, each word's features."""
    words = [normalise(form) for form in tokens.forms]
    own = [_own_features(form, longest_affix) for form in tokens.forms]
    for ids in np.split(tokens.ids, tokens.lengths.cumsum()[:-1]):
        padded = ["<s>"] * _REACH + [words[i] for i in ids] + ["</s>"] * _REACH
        yield [
            own[form] + [f"{a}:{b}={' '.join(padded[at + a : at + b])}" for a, b in _SPANS]
            for at, form in enumerate(ids)
        ]


def fit(task: Task, lexicon: Lexicon, settings: CrfSettings, seed: int, accelerator: str) -> State:
    from sklearn_crfsuite import CRF

    gold = np.split(task.gold.astype(str), task.tokens.lengths.cumsum()[:-1])
    with (
        tempfile.TemporaryDirectory() as folder,
        progress("crf", "iterations", settings.iterations) as bar,
    ):

        class Trainer(pycrfsuite.Trainer):
            def message(self, message: str) -> None:
                bar.update(message.startswith("***** Iteration"))

        path = Path(folder, "model")
        CRF(
            algorithm="lbfgs",
            c1=settings.c1,
            c2=settings.c2,
            max_iterations=settings.iterations,
            all_possible_transitions=True,
            model_filename=str(path),
            trainer_cls=Trainer,
        ).fit(features(task.tokens, settings.longest_affix), (tags.tolist() for tags in gold))
        weights = np.fromfile(path, np.uint8)
    return State({"longest_affix": settings.longest_affix}, {"crfsuite": weights})


class CrfTagger:
    def __init__(self, learned: State, lexicon: Lexicon) -> None:
        self._longest_affix = learned.values["longest_affix"]
        self._weights = learned.arrays["crfsuite"].tobytes()  # CRFsuite keeps no copy
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._weights)

    def guess(self, tokens: Tokens, with_confidence: bool) -> Guesses:
        tags: list[int] = []
        confidence: list[float] = []
        for sentence in features(tokens, self._longest_affix):
            best = self._crf.tag(sentence)
            tags += map(int, best)
            if with_confidence:
                confidence += map(self._crf.marginal, best, range(len(best)))
        return Guesses(np.array(tags), np.array(confidence) if with_confidence else None)
