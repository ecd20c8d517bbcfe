"""A run is one trained system, less the lexicon that all runs share."""

from collections.abc import Iterator, Sequence
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.settings import Settings
from lexadapt.core.words import MAX_SENTENCE_WORDS, is_punctuation, normalise
from lexadapt.corpus.sentence import Sentence, task_vocabulary
from lexadapt.taggers.base import Fit, Tagger, Task, Tokens
from lexadapt.taggers.systems import SYSTEMS
from lexadapt.vectors.lexicon import Lexicon

PUNCT = "PUNCT"
# A few stray marks in a training set do not teach punctuation.
_PUNCTUATED_SHARE = 0.005
_WORDS_PER_PASS = 200_000


def fit_run(
    system: str,
    sentences: Sequence[Sentence],
    lexicon: Lexicon,
    settings: Settings,
    seed: int,
    accelerator: str,
) -> State:
    if not sentences:
        raise LexadaptError("there is no tagged word to train on")
    task = Task.of(sentences)
    marks = np.array([is_punctuation(form) for form in task.tokens.forms])[task.tokens.ids]
    fit: Fit = resolve_name(SYSTEMS[system].fit)
    values = {
        "system": system,
        "tags": task.tags,
        "v_task": task_vocabulary(sentences),
        "knows_punctuation": PUNCT in task.tags or bool(marks.mean() > _PUNCTUATED_SHARE),
    }
    return State(values, parts={"learned": fit(task, lexicon, settings, seed, accelerator)})


class Tagged(NamedTuple):
    tags: list[list[str]]
    confidence: list[list[float]]  # empty unless asked for


class Predictor:
    """Tags with a run. The pipeline and stored models both go through it."""

    def __init__(self, run: State, lexicon: Lexicon) -> None:
        self.v_task = frozenset(run.values["v_task"])
        self._knows_punctuation = run.values["knows_punctuation"]
        self._names = np.array([*run.values["tags"], PUNCT], object)
        tagger = resolve_name(SYSTEMS[run.values["system"]].tagger)
        self._tagger: Tagger = tagger(run.parts["learned"], lexicon)

    def tag(self, sentences: Sequence[Sequence[str]], with_confidence: bool = False) -> Tagged:
        tagged = Tagged([], [])
        for group in _passes(sentences):
            tokens = Tokens.of(group)
            tags, confidence = np.full(len(tokens.ids), -1), np.ones(len(tokens.ids))
            spoken = ~np.array(list(map(self._sets_aside, tokens.forms)), bool)[tokens.ids]
            if spoken.any():
                guesses = self._tagger.guess(tokens.only(spoken), with_confidence)
                tags[spoken] = guesses.tags
                if with_confidence:
                    confidence[spoken] = guesses.confidence
            ends = tokens.lengths.cumsum().tolist()
            spans = list(map(slice, [0, *ends], ends))
            tagged.tags.extend(map(self._names[tags].tolist().__getitem__, spans))
            if with_confidence:
                tagged.confidence.extend(map(confidence.tolist().__getitem__, spans))
        return tagged

    def _sets_aside(self, form: str) -> bool:
        """Marks that the tagger never met are PUNCT, and must not disturb their neighbours."""
        if self._knows_punctuation or form.isalnum():
            return False
        return is_punctuation(form) and normalise(form) not in self.v_task


def _passes(sentences: Sequence[Sequence[str]]) -> Iterator[Sequence[Sequence[str]]]:
    if (longest := max(map(len, sentences), default=0)) > MAX_SENTENCE_WORDS:
        raise LexadaptError(
            f"a sentence of {longest:,} words passes the limit of {MAX_SENTENCE_WORDS:,}"
        )
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= _WORDS_PER_PASS or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
