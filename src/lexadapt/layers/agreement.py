"""Layers that follow the word's tag, so that a plural noun never gets a verb's features."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from pydantic import model_validator

from lexadapt.corpus.layer_names import MISSING
from lexadapt.layers.layer import Layer, TaggedWords
from lexadapt.taggers.data import TrainingData
from lexadapt.text.privacy import disguised, hashed

# A pair that is this rare, both for its tag and for its label, is an annotator's slip.
_STRAY_SHARE = 0.005


def word_key(form: str, tag: str) -> str:
    """Returns the hashed key under which a layer remembers a word."""
    return hashed(f"{disguised(form).lower()}\t{tag}")


class AgreeingLayer(Layer):
    by_tag: dict[str, list[int]] = {}  # the labels that go with each tag. Any other tag takes all

    @model_validator(mode="after")
    def _check_labels(self) -> Self:
        if not all(0 <= label < len(self.labels) for label in chain(*self.by_tag.values())):
            raise ValueError("a tag goes with a label that there is not")
        return self

    def learning(self, data: TrainingData) -> Self:
        return super().learning(data).agreeing_with(data)

    def agreeing_with(self, data: TrainingData) -> Self:
        """Returns the layer with the pairs of a tag and a label that the data have."""
        tags = [tag for sentence in data.sentences for tag in sentence.tags]
        labels = self.targets(data.sentences).tolist()
        tag_counts, label_counts = Counter(tags), Counter(labels)
        by_tag = defaultdict(set, {tag: set(known) for tag, known in self.by_tag.items()})
        for (tag, label), count in Counter(zip(tags, labels, strict=True)).items():
            is_stray = count < _STRAY_SHARE * min(tag_counts[tag], label_counts[label])
            if label != MISSING and not is_stray:
                by_tag[tag].add(label)
        return self.updated(by_tag={tag: sorted(by_tag[tag]) for tag in sorted(by_tag)})

    def decode(self, scores: np.ndarray, words: TaggedWords) -> list[Any]:
        return super().decode(self.agreeing(scores, words.tags), words)

    def agreeing(self, scores: np.ndarray, tags: list[str]) -> np.ndarray:
        """Returns the scores, with minus infinity for each label that its word's tag rules out."""
        rows = {tag: row for row, tag in enumerate(self.by_tag)}
        return scores + self._penalties[[rows.get(tag, -1) for tag in tags]]

    @cached_property
    def _penalties(self) -> np.ndarray:
        """Tags × labels, with a last row for any other tag."""
        penalties = np.full((len(self.by_tag) + 1, len(self.labels)), -np.inf, np.float32)
        for row, labels in enumerate(self.by_tag.values()):
            penalties[row, labels] = 0
        penalties[-1] = 0
        return penalties
