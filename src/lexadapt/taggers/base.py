"""What every tagger offers. A system is a `Fit`, a `Tagger`, and a `System` that names them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.words import clean
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import Layer
from lexadapt.taggers.system import Spec, System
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

    def split(self, values: np.ndarray) -> list[list[Any]]:
        """A value for each token, as a list for each sentence."""
        ends, flat = self.lengths.cumsum().tolist(), values.tolist()
        return list(map(flat.__getitem__, map(slice, [0, *ends], ends)))

    def sentences(self) -> list[list[str]]:
        return self.split(np.array(self.forms, object)[self.ids])

    def sentence_of_token(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def only(self, kept: np.ndarray) -> "Tokens":
        """The tokens of a mask, without the sentences that this empties."""
        lengths = np.bincount(self.sentence_of_token()[kept])
        return Tokens(self.forms, self.ids[kept], lengths[lengths > 0])


class Guesses(NamedTuple):
    tags: np.ndarray  # one for each token, into `names` or else the task's tags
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
class Task:
    """A training set, and what else the system is given."""

    tokens: Tokens
    tags: list[str]
    gold: np.ndarray
    soft: np.ndarray | None = None  # a teacher's probabilities: tokens × tags
    treebank: "Task | None" = None
    taught: "Task | None" = None  # untagged speech, as a teacher tagged it
    parent: State | None = None  # the run to start from
    layers: Sequence[Layer] = ()  # to learn beside the tag
    targets: Mapping[str, np.ndarray] = field(default_factory=dict)  # for each layer, as `gold`
    turns: "Task | None" = None  # whole turns with no tags, from which their layers are learned
    sentences: Sequence[Sentence] = ()  # all of it as it was read, for a plug-in

    @classmethod
    def of(
        cls, sentences: Sequence[Sentence], known: Iterable[str] = (), layers: Sequence[Layer] = ()
    ) -> Self:
        tags = sorted({*known, *(tag for sentence in sentences for tag in sentence.tags)})
        rows = {tag: row for row, tag in enumerate(tags)}
        gold = np.array([rows[tag] for sentence in sentences for tag in sentence.tags], np.int64)
        tokens = Tokens.of([sentence.forms for sentence in sentences])
        targets = {layer.name: layer.targets(sentences) for layer in layers}
        return cls(tokens, tags, gold, layers=layers, targets=targets, sentences=sentences)


class Fit(Protocol):
    """Returns what was learned, without the frozen tables of the lexicon."""

    def __call__(self, task: Task, lexicon: Lexicon, spec: Spec) -> State: ...


class LayerTagger(Protocol):
    """What the tagger of a system that takes `layers` offers too."""

    label_counts: dict[str, int]

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses: ...


class TurnTagger(Protocol):
    """What a tagger with layers of turns offers too."""

    def score_turns(self, tokens: Tokens) -> dict[str, np.ndarray]:
        """Returns scores of tokens × labels for each such layer."""


class Tagger(Protocol):
    tag_count: int | None  # None if its guesses name their tags

    def __init__(self, learned: State, lexicon: Lexicon, system: System, accelerator: str) -> None:
        """Raises one of `archive.DAMAGE` if the arrays do not fit together."""

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        """No sentence is empty, and none influences another."""
