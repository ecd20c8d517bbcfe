"""A layer as a model knows it: the labels to train on, and the way back from scores to values."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from functools import cache
from itertools import chain
from typing import Self

import numpy as np
from pydantic import BaseModel, model_validator

from lexadapt.core.privacy import disguised, hashed
from lexadapt.corpus import tags as tagsets
from lexadapt.corpus.layer_names import DEPREL, HEAD, LEMMA, SENTENCES
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers import lemmas, spans

MISSING = -1
GOES_ON, STARTS = "goes on", "starts"  # the labels of SENTENCES
_SCRIPTS_TRIED = 12
_WRITTEN_BONUS = 4.0  # for a lemma that the written text has
_NAMES = ("PROPN", "NNP", "X")  # the tags of words that are their own lemmas, capitals and all


class Layer(BaseModel):
    name: str
    labels: list[str] = []  # none for HEAD. Those of an earlier model come first
    is_bio: bool = False
    root: str | None = None  # of a parse's DEPREL: the relation that roots have, and no other word
    known_scripts: dict[str, int] = {}  # of LEMMA: a label for each hashed form and tag
    by_tag: dict[str, list[int]] = {}  # of the other tagset: the labels met with each tag

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not all(0 <= label < len(self.labels) for label in self.known_scripts.values()):
            raise ValueError("a word has an edit script that there is not")
        if not all(0 <= label < len(self.labels) for label in chain(*self.by_tag.values())):
            raise ValueError("a tag goes with a label that there is not")
        return self

    def learning(self, speech: Sequence[Sentence], treebank: Sequence[Sentence]) -> Self:
        """Returns the layer with what these add to it. Where they differ, the speech wins."""
        if self.name in (HEAD, SENTENCES):
            return self.model_copy(update={"labels": [GOES_ON, STARTS] * (self.name == SENTENCES)})
        own, written = ([self._labels_of(s) for s in corpus] for corpus in (speech, treebank))
        found = sorted(set(filter(None, chain(*own, *written))))
        layer = self.model_copy(update={"labels": list(dict.fromkeys([*self.labels, *found]))})
        if self.name == LEMMA:
            for corpus in (treebank, speech):
                layer.known_scripts = layer.known_scripts | layer._commonest_scripts(corpus)
        elif self.name == DEPREL:
            layer.root = _root_relation(speech) or _root_relation(treebank) or self.root
        else:
            tagsets.check_count(layer.labels)
            layer.is_bio = spans.are_valid_bio(own + written)
        if self.name in ("upos", "xpos"):
            layer.by_tag = layer._labels_by_tag([*speech, *treebank])
        return layer

    def targets(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """Returns each word's label by its number, or its head, or MISSING."""
        found = chain.from_iterable(map(self._labels_of, sentences))
        if self.name == HEAD:
            return np.array([int(head or MISSING) for head in found], np.int64)
        numbers = {label: number for number, label in enumerate(self.labels)}
        return np.array([numbers[label] if label else MISSING for label in found], np.int64)

    def best_labels(self, scores: np.ndarray, tags: list[str]) -> np.ndarray:
        """Two tagsets must agree, so only a label that was met with the word's tag is given."""
        if self.by_tag:
            rows = {tag: row for row, tag in enumerate(self.by_tag)}
            is_possible = np.ones((len(rows) + 1, len(self.labels)), bool)  # last: any other tag
            for tag, labels in self.by_tag.items():
                is_possible[rows[tag]] = np.isin(np.arange(len(self.labels)), labels)
            scores = np.where(is_possible[[rows.get(tag, -1) for tag in tags]], scores, -np.inf)
        return np.array(self.labels, object)[scores.argmax(axis=1)]

    def lemmas(
        self, scores: np.ndarray, forms: list[str], tags: list[str], written: Container[str]
    ) -> list[str]:
        @cache
        def settled(form: str, tag: str) -> str | None:
            known = self.known_scripts.get(_key(form, tag))
            lemma = None if known is None else lemmas.apply_script(self.labels[known], form)
            return lemma or (form if tag in _NAMES else None)

        @cache
        def edited(form: str, label: int) -> tuple[float, str] | None:
            lemma = lemmas.apply_script(self.labels[label], form)
            return (_WRITTEN_BONUS * (lemma.lower() in written), lemma) if lemma else None

        def guessed(form: str, own: np.ndarray) -> str:
            best = np.argsort(-own)[:_SCRIPTS_TRIED]
            candidates = [
                (score + found[0], found[1])
                for label, score in zip(best.tolist(), own[best].tolist(), strict=True)
                if (found := edited(form, label))
            ]
            return max(candidates)[1] if candidates else form

        return [
            settled(form, tag) or guessed(form, scores[at])
            for at, (form, tag) in enumerate(zip(forms, tags, strict=True))
        ]

    def _labels_of(self, sentence: Sentence) -> list[str | None]:
        values = sentence.values(self.name)
        if self.name != LEMMA:
            return values
        # An edit could spell out a number or an address, so those are never edited.
        return [
            lemma
            and (lemmas.script_of(form, lemma) if _is_public(form, lemma) else lemmas.UNCHANGED)
            for form, lemma in zip(sentence.forms, values, strict=True)
        ]

    def _labels_by_tag(self, corpus: Sequence[Sentence]) -> dict[str, list[int]]:
        met = defaultdict(set, {tag: set(labels) for tag, labels in self.by_tag.items()})
        tags = (tag for sentence in corpus for tag in sentence.tags)
        for tag, label in zip(tags, self.targets(corpus).tolist(), strict=True):
            if label != MISSING:
                met[tag].add(label)
        return {tag: sorted(met[tag]) for tag in sorted(met)}

    def _commonest_scripts(self, corpus: Sequence[Sentence]) -> dict[str, int]:
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        words = (pair for s in corpus for pair in zip(s.forms, s.tags, strict=True))
        for (form, tag), label in zip(words, self.targets(corpus).tolist(), strict=True):
            if label != MISSING:
                counts[_key(form, tag)][label] += 1
        return {key: counts[key].most_common(1)[0][0] for key in sorted(counts)}


def _is_public(form: str, lemma: str) -> bool:
    return disguised(form) == form and disguised(lemma) == lemma


def _key(form: str, tag: str) -> str:
    return hashed(f"{disguised(form).lower()}\t{tag}")


def _root_relation(corpus: Sequence[Sentence]) -> str | None:
    pairs = (pair for s in corpus for pair in zip(s.values(HEAD), s.values(DEPREL), strict=True))
    relations = Counter(relation for head, relation in pairs if head == "0" and relation)
    return relations.most_common(1)[0][0] if relations else None
