"""What every kind of layer does: it has labels, makes targets, decodes scores and is compared."""

from collections.abc import Collection, Container, Iterator, Sequence
from itertools import chain
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel

from lexadapt.corpus.layer_names import MISSING
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import NO_TAG
from lexadapt.taggers.data import TrainingData

OUTSIDE = "O"  # in a measure of things to find, a word at which there is none


class TaggedWords(NamedTuple):
    """The words whose scores are decoded, and what else the model knows."""

    forms: list[str]
    tags: list[str]
    written_words: Container[str] = ()
    layers: Collection[str] = ()  # the names of all the model's


class Measure(NamedTuple):
    """A sentence's right values and guesses. None is a word that is not annotated, or not found."""

    name: str
    right: Sequence[str | None]
    guessed: Sequence[str | None]


class Layer(BaseModel):
    """A label for each word. Each kind overrides what it does otherwise."""

    kind: str
    name: str
    labels: list[str] = []  # those of an earlier model come first

    head: ClassVar[Literal["labels", "arcs"]] = "labels"  # which of `neural.heads` scores it
    labels_arcs: ClassVar[bool] = False  # it then reads each word's arc, where there is a parse
    is_of_turns: ClassVar[bool] = False  # then it is decided first, for each whole turn
    is_scored_by_f1: ClassVar[bool] = False  # on the words that are not OUTSIDE
    labels_to_report: ClassVar[tuple[str, ...]] = ()  # each gets a separate F1

    def learning(self, data: TrainingData) -> Self:
        """Returns the layer with all that the data add to it."""
        found = set(chain.from_iterable(map(self.labels_of, data.sentences)))
        labels = dict.fromkeys([*self.labels, *sorted(filter(None, found))])
        return self.updated(labels=list(labels))

    def updated(self, **fields: Any) -> Self:
        """Unlike `model_copy`, this leaves the cached properties behind."""
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**kept | fields)

    def labels_of(self, sentence: Sentence) -> list[str | None]:
        return sentence.values(self.name)

    def targets(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """Returns the number of each word's label, or MISSING."""
        numbers: dict[str | None, int] = {label: at for at, label in enumerate(self.labels)}
        labels = chain.from_iterable(map(self.labels_of, sentences))
        return np.array([numbers.get(label, MISSING) for label in labels], np.int64)

    def parts_of(self, label: str) -> list[str]:
        """Returns what a label shares with others, so that they are learned together."""
        return []

    def decode(self, scores: np.ndarray, words: TaggedWords) -> list[Any]:
        """Takes scores of words × labels, and returns each word's value."""
        return np.array(self.labels, object)[scores.argmax(axis=1)].tolist()

    def value_of_mark(self, form: str) -> Any:
        """Returns the value of a punctuation mark that the network did not see."""
        return NO_TAG

    def with_marks(self, values: list[Any], forms: list[str], is_spoken: list[bool]) -> list[Any]:
        """Takes the values of a sentence's spoken words, and returns those of all its words."""
        remaining = iter(values)
        return [
            next(remaining) if spoken else self.value_of_mark(form)
            for form, spoken in zip(forms, is_spoken, strict=True)
        ]

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        yield Measure(self.name, gold.values(self.name), predicted.values(self.name))


class TurnLayer(Layer):
    """A layer that is decided for whole turns, before they are cut into sentences."""

    is_of_turns: ClassVar[bool] = True

    def decide(self, turn: Sentence, scores: np.ndarray) -> list[Any]:
        """Takes scores of words × labels, all 0 for a mark. A value that the turn has is kept."""
        raise NotImplementedError
