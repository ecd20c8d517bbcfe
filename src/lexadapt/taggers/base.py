"""What every tagger offers. A system is a `fit` function, a Tagger, and a line in `systems`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import clean
from lexadapt.corpus.sentence import Sentence
from lexadapt.vectors.lexicon import Lexicon


class Tokens(NamedTuple):
    """Sentences end to end. Most work is done once for each distinct form."""

    forms: list[str]
    ids: np.ndarray  # into `forms`, one for each token
    lengths: np.ndarray  # of the sentences

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Self:
        flat = list(chain.from_iterable(sentences))
        index = {form: row for row, form in enumerate(dict.fromkeys(flat))}
        ids = np.fromiter(map(index.__getitem__, flat), np.int64, len(flat))
        return cls(list(map(clean, index)), ids, np.fromiter(map(len, sentences), np.int64))

    def sentence_of_token(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def only(self, kept: np.ndarray) -> "Tokens":
        """The tokens of a mask, without the sentences that this empties."""
        lengths = np.bincount(self.sentence_of_token()[kept])
        return Tokens(self.forms, self.ids[kept], lengths[lengths > 0])


class Guesses(NamedTuple):
    tags: np.ndarray  # into the task's tags, one for each token
    confidence: np.ndarray | None

    @classmethod
    def from_scores(cls, scores: np.ndarray, with_confidence: bool) -> Self:
        if not with_confidence:
            return cls(scores.argmax(axis=1), None)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return cls(scores.argmax(axis=1), 1 / odds.sum(axis=1))


@dataclass(frozen=True)
class Task:
    """A training set."""

    tokens: Tokens
    tags: list[str]
    gold: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> Self:
        tags, gold = np.unique([tag for s in sentences for tag in s.tags], return_inverse=True)
        return cls(Tokens.of([sentence.forms for sentence in sentences]), tags.tolist(), gold)


class Fit(Protocol):
    """Returns what was learned, without the frozen tables of the lexicon."""

    def __call__(
        self, task: Task, lexicon: Lexicon, settings: Any, seed: int, accelerator: str
    ) -> State: ...


class Tagger(Protocol):
    def __init__(self, learned: State, lexicon: Lexicon) -> None: ...

    def guess(self, tokens: Tokens, with_confidence: bool) -> Guesses:
        """No sentence is empty, and none influences another."""
