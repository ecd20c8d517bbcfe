"""The one way to tag. The pipeline and stored models both go through it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import groupby
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from lexadapt.corpus.bio import made_valid
from lexadapt.corpus.tags import ANY_MARK, CLOSING_QUOTE, PUNCT, QUOTE
from lexadapt.io.archive import State
from lexadapt.taggers.base import Guesses, Tagger, Tokens
from lexadapt.taggers.long_sentences import Windows
from lexadapt.taggers.system import System
from lexadapt.text.privacy import disguised, index_of
from lexadapt.text.words import is_punctuation, normalise, straighten
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

WORDS_PER_PASS = 50_000
# Some sentences' tokens, a mask of those that the tagger read, and its guesses for those.
Pass = tuple[Tokens, np.ndarray, Guesses]


class Tagged(NamedTuple):
    tags: list[list[str]]
    confidence: list[list[float]]  # empty unless asked for


def confidence_of(odds: np.ndarray, temperature: float) -> np.ndarray:
    return 1 / np.exp(np.minimum(odds / temperature, 50)).sum(axis=1)


class Predictor:
    def __init__(
        self, run: State, lexicon: Lexicon, system: System, accelerator: str = "cpu"
    ) -> None:
        self.tags, self.v_task = run.strings("tags"), index_of(run.strings("v_task"))
        self._disguises = bool(run.values["disguises"])
        self.temperature = 1.0
        self.knows_punctuation = bool(run.values["knows_punctuation"])
        self._punctuation = {ANY_MARK: PUNCT, **run.values["punctuation"]}
        if not all(isinstance(tag, str) for tag in self._punctuation.values()):
            raise ValueError("a mark's tag is no string")
        tagger = resolve_name(system.tagger)
        self._tagger: Tagger = tagger(run.parts["learned"], lexicon, system, accelerator)
        if self._tagger.tag_count not in (None, len(self.tags)):
            raise ValueError("the list of tags does not fit the weights")
        self._is_bio = bool(run.values["is_bio"])

    def tag(self, sentences: Sequence[Sequence[str]], with_confidence: bool = False) -> Tagged:
        if not Windows.are_needed(sentences):
            return self._tag(sentences, with_confidence)
        windows = Windows(sentences)
        tagged = self._tag(windows.pieces, with_confidence)
        confidence = windows.rejoin(tagged.confidence) if with_confidence else []
        return Tagged(self._valid(windows.rejoin(tagged.tags)), confidence)

    def _tag(self, sentences: Sequence[Sequence[str]], with_confidence: bool) -> Tagged:
        tagged = Tagged([], [])
        for guessed in self.guess(sentences, with_confidence):
            self.add_tags(tagged, *guessed)
        return tagged

    def add_tags(
        self, tagged: Tagged, tokens: Tokens, spoken: np.ndarray, guesses: Guesses
    ) -> None:
        """Adds a pass of `guess` to `tagged`."""
        tags, confidence = np.empty(len(spoken), object), np.ones(len(spoken))
        tags[~spoken] = [self.mark_tag(tokens.forms[i]) for i in tokens.ids[~spoken].tolist()]
        if CLOSING_QUOTE in self._punctuation and QUOTE in tokens.forms:
            tags[_closing_quotes(tokens)] = self._punctuation[CLOSING_QUOTE]
        tags[spoken] = np.array(guesses.names or self.tags, object)[guesses.tags]
        tagged.tags.extend(self._valid(tokens.split(tags)))
        if guesses.odds is not None:
            confidence[spoken] = confidence_of(guesses.odds, self.temperature)
            tagged.confidence.extend(tokens.split(confidence))

    def _valid(self, tags: list[list[str]]) -> list[list[str]]:
        return list(map(made_valid, tags)) if self._is_bio else tags

    def guess(self, sentences: Sequence[Sequence[str]], with_odds: bool) -> Iterator[Pass]:
        for group in passes(sentences, WORDS_PER_PASS):
            yield self._pass(group, with_odds, self._tagger.guess)

    def _pass(
        self,
        sentences: Sequence[Sequence[str]],
        with_odds: bool,
        guess: Callable[[Tokens, bool], Guesses],
    ) -> Pass:
        tokens, spoken = self._tokens(sentences)
        if not spoken.any():
            odds = np.zeros((0, len(self.tags))) if with_odds else None
            return tokens, spoken, Guesses(np.zeros(0, int), odds)
        with ONE_BLAS_THREAD:
            return tokens, spoken, guess(tokens.only(spoken), with_odds)

    def _tokens(self, sentences: Sequence[Sequence[str]]) -> tuple[Tokens, np.ndarray]:
        """Returns the tokens as the model spells them, and a mask of those that it reads."""
        tokens = Tokens.of(sentences)
        tokens = tokens._replace(forms=list(map(self.spelling, tokens.forms)))
        return tokens, ~np.array(list(map(self.sets_aside, tokens.forms)), bool)[tokens.ids]

    def spaces(self, words: list[str]) -> list[Space]:
        """The vectors of these words and of V_task: before training, and after if it moved them."""
        show = getattr(self._tagger, "spaces", None)
        return show(list(dict.fromkeys([*words, *self.v_task]))) if show else []

    def spelling(self, form: str) -> str:
        """Returns the form as the model knows it: straightened, unless it met this spelling."""
        if self._disguises:
            form = disguised(form)
        return form if form.isalnum() or normalise(form) in self.v_task else straighten(form)

    def mark_tag(self, form: str) -> str:
        return self._punctuation.get(form, self._punctuation[ANY_MARK])

    def all_tags(self) -> list[str]:
        return list(dict.fromkeys([*self.tags, *self._punctuation.values()]))

    def sets_aside(self, form: str) -> bool:
        """Marks that the tagger never met must not disturb their neighbours."""
        if self.knows_punctuation or form.isalnum():
            return False
        return is_punctuation(form) and normalise(form) not in self.v_task


class _OneBlasThread:
    """On a busy machine, BLAS's threads wait for each other, so tagging takes one.

    That limit is the whole process's. Of several threads that tag, the last to leave lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0
        self._limit = ExitStack()

    @cached_property  # finding the libraries takes longer than tagging a turn
    def _blas(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit.enter_context(self._blas.limit(limits=1))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.close()


ONE_BLAS_THREAD = _OneBlasThread()


def _closing_quotes(tokens: Tokens) -> list[int]:
    """Returns the places of every second quote of a sentence, and of one that ends it."""
    is_quote = np.array([form == QUOTE for form in tokens.forms])[tokens.ids]
    sentence, lasts = tokens.sentence_of_token(), tokens.lengths.cumsum() - 1
    closing: list[int] = []
    for number, group in groupby(np.flatnonzero(is_quote).tolist(), sentence.__getitem__):
        places = list(group)
        closing += [*places[1::2], *(at for at in places if at == lasts[number])]
    return closing


def passes(sentences: Sequence[Sequence[str]], size: int) -> Iterator[Sequence[Sequence[str]]]:
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= size or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
