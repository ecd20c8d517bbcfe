"""The one way to tag. The pipeline and stored models both go through it."""

from collections.abc import Iterator, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import MAX_SENTENCE_WORDS
from lexadapt.core.words import is_punctuation, normalise, straighten
from lexadapt.corpus.tags import ANY_MARK, PUNCT
from lexadapt.taggers.base import Guesses, Tagger, Tokens
from lexadapt.taggers.system import System
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

_WORDS_PER_PASS = 50_000


class Tagged(NamedTuple):
    tags: list[list[str]]
    confidence: list[list[float]]  # empty unless asked for


def confidence_of(odds: np.ndarray, temperature: float) -> np.ndarray:
    return 1 / np.exp(np.minimum(odds / temperature, 50)).sum(axis=1)


class Predictor:
    def __init__(
        self, run: State, lexicon: Lexicon, system: System, accelerator: str = "cpu"
    ) -> None:
        self.tags, self.v_task = run.strings("tags"), frozenset(run.strings("v_task"))
        self.temperature = 1.0
        self._knows_punctuation = bool(run.values["knows_punctuation"])
        self._punctuation = {ANY_MARK: PUNCT, **run.values["punctuation"]}
        if not all(isinstance(tag, str) for tag in self._punctuation.values()):
            raise ValueError("a mark's tag is no string")
        tagger = resolve_name(system.tagger)
        self._tagger: Tagger = tagger(run.parts["learned"], lexicon, system, accelerator)
        if self._tagger.tag_count not in (None, len(self.tags)):
            raise ValueError("the list of tags does not fit the weights")

    def tag(self, sentences: Sequence[Sequence[str]], with_confidence: bool = False) -> Tagged:
        tagged = Tagged([], [])
        for tokens, spoken, guesses in self.guess(sentences, with_confidence):
            tags, confidence = np.empty(len(spoken), object), np.ones(len(spoken))
            tags[~spoken] = [self.mark_tag(tokens.forms[i]) for i in tokens.ids[~spoken].tolist()]
            tags[spoken] = np.array(guesses.names or self.tags, object)[guesses.tags]
            tagged.tags.extend(tokens.split(tags))
            if guesses.odds is not None:
                confidence[spoken] = confidence_of(guesses.odds, self.temperature)
                tagged.confidence.extend(tokens.split(confidence))
        return tagged

    def guess(
        self, sentences: Sequence[Sequence[str]], with_odds: bool
    ) -> Iterator[tuple[Tokens, np.ndarray, Guesses]]:
        """For each pass: its tokens, a mask of those that the tagger saw, and its guesses."""
        for group in _passes(sentences):
            tokens = Tokens.of(group)
            tokens = tokens._replace(forms=list(map(self.spelling, tokens.forms)))
            spoken = ~np.array(list(map(self._sets_aside, tokens.forms)), bool)[tokens.ids]
            if spoken.any():
                with _blas().limit(limits=1):  # on a busy machine, threads wait for each other
                    guesses = self._tagger.guess(tokens.only(spoken), with_odds)
                yield tokens, spoken, guesses
            else:
                odds = np.zeros((0, len(self.tags))) if with_odds else None
                yield tokens, spoken, Guesses(np.zeros(0, int), odds)

    def spaces(self, words: list[str]) -> list[Space]:
        """The vectors of these words and of V_task: before training, and after if it moved them."""
        show = getattr(self._tagger, "spaces", None)
        return show(list(dict.fromkeys([*words, *sorted(self.v_task)]))) if show else []

    def spelling(self, form: str) -> str:
        """Straightened, unless the model was trained on this very spelling."""
        return form if form.isalnum() or normalise(form) in self.v_task else straighten(form)

    def mark_tag(self, form: str) -> str:
        return self._punctuation.get(form, self._punctuation[ANY_MARK])

    def all_tags(self) -> list[str]:
        return list(dict.fromkeys([*self.tags, *self._punctuation.values()]))

    def _sets_aside(self, form: str) -> bool:
        """Marks that the tagger never met must not disturb their neighbours."""
        if self._knows_punctuation or form.isalnum():
            return False
        return is_punctuation(form) and normalise(form) not in self.v_task


@cache  # finding the libraries takes longer than tagging a turn
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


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
