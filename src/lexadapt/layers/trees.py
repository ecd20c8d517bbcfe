"""A parse: each word's head, and its relation to it. Heads count from 1, and a root's is 0."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, Self

import numpy as np

from lexadapt.corpus.heads import upwards
from lexadapt.corpus.layer_names import DEPREL, DISFLUENCY, HEAD, MISSING, REPARANDUM
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import Layer, Measure, TaggedWords
from lexadapt.taggers.data import TrainingData


class HeadLayer(Layer):
    """The layer of heads. It has no labels, as the network gives the heads themselves."""

    kind: Literal["head"] = "head"
    head: ClassVar[Literal["labels", "arcs"]] = "arcs"
    marks_by_phrase: bool = True  # false in format 3, which went by the words beside a mark

    def learning(self, data: TrainingData) -> Self:
        return self

    def targets(self, sentences: Sequence[Sentence]) -> np.ndarray:
        heads = (head for sentence in sentences for head in sentence.values(HEAD))
        return np.array([MISSING if head is None else head for head in heads], np.int64)

    def with_marks(self, values: list[Any], forms: list[str], is_spoken: list[bool]) -> list[Any]:
        """As UD has it, a mark at either end hangs from the root, and one within from the head of
        the dependent phrase beside it."""
        if not values:
            return [0 if at == 0 else 1 for at in range(len(forms))]
        numbers = [0, *(number for number, spoken in enumerate(is_spoken, 1) if spoken)]
        if len(values) == len(forms):
            return values
        heads, words_so_far = [], 0
        head_of_mark = _by_phrase if self.marks_by_phrase else _by_neighbours
        for spoken in is_spoken:
            if spoken:
                heads.append(numbers[values[words_so_far]])
                words_so_far += 1
            elif words_so_far in (0, len(values)):
                heads.append(numbers[values.index(0) + 1])
            else:
                heads.append(numbers[head_of_mark(values, words_so_far)])
        return heads

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        if _has_parse(gold, predicted):
            yield Measure("uas", _heads(gold), _heads(predicted))
            yield Measure("las", _arcs(gold), _arcs(predicted))


class RelationLayer(Layer):
    kind: Literal["relation"] = "relation"
    labels_arcs: ClassVar[bool] = True
    root: str | None = None  # the relation that roots have, and no other word

    def learning(self, data: TrainingData) -> Self:
        root = _root_relation(data.speech) or _root_relation(data.treebank) or self.root
        return super().learning(data).updated(root=root)

    def decode(self, scores: np.ndarray, words: TaggedWords) -> list[Any]:
        if DISFLUENCY in words.layers:  # which alone decides what is retraced
            scores = np.where(np.array(self.labels) == REPARANDUM, -np.inf, scores)
        return super().decode(scores, words)

    def value_of_mark(self, form: str) -> str:
        return "punct"

    def with_marks(self, values: list[Any], forms: list[str], is_spoken: list[bool]) -> list[Any]:
        relations = super().with_marks(values, forms, is_spoken)
        return [self.root, *relations[1:]] if relations and self.root and not values else relations

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        if not _has_parse(gold, predicted):
            yield from super().measures(gold, predicted)


def as_one_tree(sentence: Sentence) -> Sentence:
    """Returns the sentence with every further root hanging from the first."""
    roots = [at for at, head in enumerate(sentence.layers.get(HEAD, ())) if head == 0]
    if len(roots) < 2:
        return sentence
    heads, relations = list(sentence.layers[HEAD]), list(sentence.layers[DEPREL])
    for at in roots[1:]:
        heads[at], relations[at] = roots[0] + 1, "parataxis"
    return sentence.with_layers({HEAD: heads, DEPREL: relations})


def _by_phrase(heads: Sequence[int], words_before: int) -> int:
    """Returns a mark's head. It opens a phrase that hangs from the left, as a second conjunct does.

    Otherwise it closes the largest phrase that ends before it.
    """
    left, right = list(upwards(words_before, heads)), list(upwards(words_before + 1, heads))
    # Below the words that both neighbours hang from, each has a phrase to itself.
    closed = [word for word in left if word not in right]
    opened = [word for word in right if word not in left]
    if opened and (not closed or heads[opened[-1] - 1] <= words_before):
        return opened[-1]
    return closed[-1]


def _by_neighbours(heads: Sequence[int], words_before: int) -> int:
    # From each neighbour, climb to the top of its phrase on that side of the mark.
    left, right = words_before, words_before + 1
    while 0 < heads[left - 1] <= words_before:
        left = heads[left - 1]
    while heads[right - 1] > words_before:
        right = heads[right - 1]
    return right if heads[right - 1] else left


def _root_relation(corpus: Sequence[Sentence]) -> str | None:
    pairs = (pair for s in corpus for pair in zip(s.values(HEAD), s.values(DEPREL), strict=True))
    relations = Counter(relation for head, relation in pairs if head == 0 and relation)
    return relations.most_common(1)[0][0] if relations else None


def _has_parse(gold: Sentence, predicted: Sentence) -> bool:
    return {HEAD, DEPREL} <= gold.layers.keys() & predicted.layers.keys()


def _heads(sentence: Sentence) -> list[str | None]:
    return [None if head is None else str(head) for head in sentence.layers[HEAD]]


def _arcs(sentence: Sentence) -> list[str | None]:
    """UD's scorer ignores a relation's subtype."""
    pairs = zip(_heads(sentence), sentence.layers[DEPREL], strict=True)
    return [f"{head} {label.split(':')[0]}" if head and label else None for head, label in pairs]
