"""What every tagger offers. A system is a `Fit`, a `Tagger`, and a `System` that names them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from lexadapt.corpus.layer_names import MARKS
from lexadapt.corpus.sentence import Sentence
from lexadapt.io.archive import State
from lexadapt.taggers.system import System, Trial
from lexadapt.text.words import clean
from lexadapt.vectors.lexicon import Lexicon


class Tokens(NamedTuple):
    """Sentences end to end. Most work is done once for each distinct form."""

    forms: list[str]
    ids: np.ndarray  # into `forms`, one for each token
    lengths: np.ndarray  # of the sentences
    marks: Mapping[int, str] = {}  # the punctuation that was set aside after a token

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Self:
        flat = list(chain.from_iterable(sentences))
        index = {form: row for row, form in enumerate(dict.fromkeys(flat))}
        ids = np.fromiter(map(index.__getitem__, flat), np.int64, len(flat))
        return cls(list(map(clean, index)), ids, np.fromiter(map(len, sentences), np.int64))

    def split(self, values: np.ndarray) -> list[list[Any]]:
        """A value for each token, as a list for each sentence."""
        ends, flat = self.lengths.cumsum().tolist(), values.tolist()
        return [flat[start:end] for start, end in pairwise([0, *ends])]

    def sentences(self) -> list[list[str]]:
        return self.split(np.array(self.forms, object)[self.ids])

    def sentence_of_token(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def only(self, kept: np.ndarray) -> "Tokens":
        """The tokens of a mask, without the sentences that this empties."""
        lengths = np.bincount(self.sentence_of_token()[kept])
        sentence, marks = self.sentence_of_token(), defaultdict[int, str](str)
        places, hidden = np.flatnonzero(kept), np.flatnonzero(~kept)
        for at, word in zip(
            hidden.tolist(), (np.searchsorted(places, hidden) - 1).tolist(), strict=True
        ):
            if word >= 0 and sentence[places[word]] == sentence[at]:
                marks[word] += self.forms[self.ids[at]]
        return Tokens(self.forms, self.ids[kept], lengths[lengths > 0], marks)

    def as_recognised(self, is_bare: np.ndarray) -> "Tokens":
        """Returns these sentences in lower case and with no marks, as a recogniser gives them."""
        pairs = zip(self.sentences(), is_bare.tolist(), strict=True)
        tokens = Tokens.of([[w.lower() for w in words] if bare else words for words, bare in pairs])
        sentence = self.sentence_of_token()
        return tokens._replace(
            marks={at: x for at, x in self.marks.items() if not is_bare[sentence[at]]}
        )


class Guesses(NamedTuple):
    tags: np.ndarray  # one for each token, into `names` or else the model's tags
    # Tokens × candidates, the guess among them: the log of each one's odds against the guess.
    odds: np.ndarray | None
    names: list[str] | None = None
    # If asked for: tokens × labels of scores for each layer. For HEAD, and for any layer of a
    # plug-in, the values themselves.
    layers: Mapping[str, np.ndarray] = {}

    @classmethod
    def from_scores(cls, scores: np.ndarray, with_odds: bool) -> Self:
        odds = scores - scores.max(axis=1, keepdims=True) if with_odds else None
        return cls(scores.argmax(axis=1), odds)


@dataclass(frozen=True)
class Dataset:
    """A corpus as arrays, with a number for each tag."""

    tokens: Tokens
    tags: list[str]
    gold: np.ndarray
    sentences: Sequence[Sentence] = ()  # as they were read
    treebank: Self | None = None
    parent: State | None = None  # the run to start from

    @classmethod
    def of(cls, sentences: Sequence[Sentence], known: Iterable[str] = ()) -> Self:
        tags = sorted({*known, *(tag for sentence in sentences for tag in sentence.tags)})
        rows = {tag: row for row, tag in enumerate(tags)}
        gold = np.array([rows[tag] for sentence in sentences for tag in sentence.tags], np.int64)
        marks = chain.from_iterable(sentence.values(MARKS) for sentence in sentences)
        tokens = Tokens.of([sentence.forms for sentence in sentences])
        tokens = tokens._replace(marks={at: mark for at, mark in enumerate(marks) if mark})
        return cls(tokens, tags, gold, sentences)


class Fit(Protocol):
    """Returns what was learned, without the frozen tables of the lexicon."""

    def __call__(self, dataset: Dataset, lexicon: Lexicon, trial: Trial) -> State: ...


class Tagger(Protocol):
    tag_count: int | None  # None if its guesses name their tags

    def __init__(self, learned: State, lexicon: Lexicon, system: System, accelerator: str) -> None:
        """Raises one of `archive.DAMAGE` if the arrays do not fit together."""

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        """No sentence is empty, and none influences another."""
