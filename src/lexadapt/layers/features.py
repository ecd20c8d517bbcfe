"""Morphological features. A label is a whole set of them, such as `Gender=Fem|Number=Plur`."""

from collections import Counter, defaultdict
from functools import cache
from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from lexadapt.corpus.layer_names import MISSING
from lexadapt.corpus.tags import check_count
from lexadapt.layers.agreement import AgreeingLayer, word_key
from lexadapt.layers.layer import TaggedWords
from lexadapt.taggers.data import TrainingData

# The network underfits rare values, such as a subjunctive. So a set that the word had in training
# gains this much.
_SEEN_BONUS = 1.0


class FeatureLayer(AgreeingLayer):
    kind: Literal["features"] = "features"
    seen: dict[str, list[int]] = {}  # the labels that each word had, by its `word_key`

    @model_validator(mode="after")
    def _check_seen(self) -> Self:
        if not all(0 <= n < len(self.labels) for labels in self.seen.values() for n in labels):
            raise ValueError("a word has a set of features that there is not")
        return self

    def learning(self, data: TrainingData) -> Self:
        layer = super().learning(data)
        check_count(layer.labels)
        counts: dict[str, Counter[int]] = {}
        for corpus in (data.treebank, data.speech):
            words = (pair for s in corpus for pair in zip(s.forms, s.tags, strict=True))
            of_corpus, key = defaultdict[str, Counter[int]](Counter), cache(word_key)
            for (form, tag), label in zip(words, layer.targets(corpus).tolist(), strict=True):
                if label != MISSING:
                    of_corpus[key(form, tag)][label] += 1
            counts |= of_corpus
        seen = {key: sorted({*self.seen.get(key, ()), *counts[key]}) for key in sorted(counts)}
        return layer.updated(seen=self.seen | seen)

    def parts_of(self, label: str) -> list[str]:
        return label.split("|")

    def decode(self, scores: np.ndarray, words: TaggedWords) -> list[Any]:
        labels_seen = cache(lambda form, tag: self.seen.get(word_key(form, tag), ()))
        seen = list(map(labels_seen, words.forms, words.tags))
        rows = np.repeat(np.arange(len(seen)), list(map(len, seen)))
        favoured = scores.copy()
        favoured[rows, [label for labels in seen for label in labels]] += _SEEN_BONUS
        return super().decode(favoured, words)
