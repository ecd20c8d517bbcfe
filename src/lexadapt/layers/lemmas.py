"""Lemmas. A known word keeps those that it had, and any other takes the best edit of its form."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Literal, Self

import numpy as np

from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.agreement import AgreeingLayer, word_key
from lexadapt.layers.dictionary import has_dictionary, look_up
from lexadapt.layers.edit_scripts import UNCHANGED, apply_script, script_of
from lexadapt.layers.layer import TaggedWords
from lexadapt.taggers.data import TrainingData
from lexadapt.text.privacy import disguised

_NAMES = ("PROPN", "NNP", "X")  # the tags of words that are their own lemmas, capitals and all
_MOST_SCRIPTS = 400  # for the network to choose among: those that serve the most words
_SCRIPTS_TRIED = 12
# A lemma is a slip if the word has another this many times as often.
_OUTNUMBERED_ONCE, _OUTNUMBERED = 3, 50
# What a guess gains if the written text has it, if the dictionary has it as a lemma, and if the
# dictionary gives it for this very form.
_WRITTEN_BONUS, _LISTED_BONUS, _DICTIONARY_BONUS = 4.0, 6.0, 3.0
# What the dictionary's lemma loses against the best edit, if no edit gives it: `fall` for `fell`.
_COST_OF_NO_EDIT = 6.0


class LemmaLayer(AgreeingLayer):
    """The layer of lemmas, whose labels are edit scripts."""

    kind: Literal["lemma"] = "lemma"
    language: str | None = None
    known: dict[str, list[str]] = {}  # the scripts that each word had, by its `word_key`

    def learning(self, data: TrainingData) -> Self:
        layer = self.updated(language=data.language or self.language)
        spoken, written = map(layer._count_scripts, (data.speech, data.treebank))
        known = dict(self.known)
        for key in sorted(spoken.keys() | written.keys()):
            scripts = _trusted(spoken[key], written[key])
            if not set(scripts) <= set(known.get(key, ())):
                known[key] = scripts
        uses = Counter(script for scripts in known.values() for script in scripts)
        rivals = {script for scripts in known.values() if len(scripts) > 1 for script in scripts}
        chosen = rivals.union(dict(uses.most_common(_MOST_SCRIPTS)))
        labels = list(dict.fromkeys([*self.labels, *sorted(chosen)]))
        return layer.updated(labels=labels, known=known).agreeing_with(data)

    def labels_of(self, sentence: Sentence) -> list[str | None]:
        pairs = zip(sentence.forms, sentence.values(self.name), strict=True)
        return [self._script(form, lemma) if lemma else None for form, lemma in pairs]

    def _script(self, form: str, lemma: str) -> str:
        """An edit could spell out a number, an address, or the name behind `[name:2]`."""
        is_private = disguised(form) != form or disguised(lemma) != lemma or form[0] == "["
        return UNCHANGED if is_private else script_of(form, lemma, self.language)

    def _count_scripts(self, corpus: Sequence[Sentence]) -> dict[str, Counter[str]]:
        counts, key = defaultdict[str, Counter[str]](Counter), cache(word_key)
        # A sentence may be there several times, and its slip must still count as one.
        for sentence in {(s.dialog, s.name, *s.forms): s for s in corpus}.values():
            words = zip(sentence.forms, sentence.tags, self.labels_of(sentence), strict=True)
            for form, tag, script in words:
                if script:
                    counts[key(form, tag)][script] += 1
        return counts

    def value_of_mark(self, form: str) -> str:
        return form

    def decode(self, scores: np.ndarray, words: TaggedWords) -> list[Any]:
        known_lemmas, lemmas = cache(self._known_lemmas), []
        for at, (form, tag) in enumerate(zip(words.forms, words.tags, strict=True)):
            known = known_lemmas(form, tag)
            if len(known) == 1:
                lemmas.append(known[0][0])
            elif known:  # such as `be` and `have` for `'s`, between which the context decides
                lemmas.append(max((scores[at, self._numbers[s]], lemma) for lemma, s in known)[1])
            elif tag in _NAMES:
                lemmas.append(form)
            else:
                agreeing = self.agreeing(scores[at : at + 1], [tag])[0]
                lemmas.append(max(self._guesses(form, agreeing, words), default=(0, form))[1])
        return lemmas

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {script: number for number, script in enumerate(self.labels)}

    def _known_lemmas(self, form: str, tag: str) -> list[tuple[str, str]]:
        """Returns each lemma that the word had in training, with its script."""
        scripts = self.known.get(word_key(form, tag), ())
        return [(lemma, s) for s in scripts if (lemma := apply_script(s, form, self.language))]

    def _guesses(
        self, form: str, scores: np.ndarray, words: TaggedWords
    ) -> Iterator[tuple[float, str]]:
        """Yields the lemmas that an unseen word may have, each after its score."""
        best = [n for n in np.argsort(-scores)[:_SCRIPTS_TRIED].tolist() if scores[n] > -np.inf]
        edits = [
            (float(scores[n]), apply_script(self.labels[n], form, self.language)) for n in best
        ]
        language = self.language if has_dictionary(self.language) else None
        listed = look_up(form, language) if language else None
        if listed and listed.lower() == form.lower():
            listed = None  # it says so of `porte`, the noun, whatever the tag
        # The best edit of any ending tells how sure the network is that the word is inflected.
        inflections = [scores[n] for n in best if not self.labels[n].endswith("\t\t")]
        if listed and inflections:
            edits.append((float(inflections[0]) - _COST_OF_NO_EDIT, listed))
        for score, lemma in edits:
            if lemma:
                if lemma.lower() in words.written_words:
                    score += _WRITTEN_BONUS
                if language and (look_up(lemma, language) or "").lower() == lemma.lower():
                    score += _LISTED_BONUS
                if listed and lemma.lower() == listed.lower():
                    score += _DICTIONARY_BONUS
                yield score, lemma


def _trusted(spoken: Counter[str], written: Counter[str]) -> list[str]:
    """Returns a word's scripts without the slips: those of the speech, if any is left."""
    counts = spoken + written
    most = max(counts.values())
    kept = [
        script
        for script, count in sorted(counts.items())
        if most < count * (_OUTNUMBERED_ONCE if count == 1 else _OUTNUMBERED)
    ]
    return [script for script in kept if script in spoken] or kept
