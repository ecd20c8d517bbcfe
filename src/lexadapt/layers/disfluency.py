"""Whether each word is fluent, retraced, a filler or a fragment; and the parse that follows."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, ClassVar, Literal, Self

import numpy as np

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.heads import upwards
from lexadapt.corpus.layer_names import (
    DEPREL,
    DISFLUENCY,
    FILLER,
    FLUENT,
    FRAGMENT,
    HEAD,
    JOINED,
    REPARANDUM,
    RETRACED,
)
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import UPOS
from lexadapt.layers.layer import Measure, TurnLayer
from lexadapt.layers.starts import FULL_STOPS
from lexadapt.taggers.data import TrainingData
from lexadapt.text.words import is_cut_off, is_punctuation

# UD has one relation for `uh` and for `yeah`, so a filled pause is told by its spelling.
is_filled_pause = re.compile(
    r"u+h+m*|u+m+|e+r+m*|e+h*m+|h?e+u+h*m*|hum+|ä+h+m*", re.IGNORECASE
).fullmatch
_OTHER_HUMS = re.compile(r"m+h*m+|h+m+|[aeou]+h+|[mu]+h*-?h+[mu]+h*", re.IGNORECASE)
_TAGS_OF_WORDS = set(UPOS) - {"INTJ", "X"}


def is_hum(form: str) -> bool:
    """Tells a filled pause, or a sound by which a listener answers, such as `mhm` or `oh`."""
    return bool(is_filled_pause(form) or _OTHER_HUMS.fullmatch(form))


class DisfluencyLayer(TurnLayer):
    kind: Literal["disfluency"] = "disfluency"
    labels: list[str] = [FLUENT, RETRACED, FILLER, FRAGMENT]

    labels_to_report: ClassVar[tuple[str, ...]] = (RETRACED, FILLER, FRAGMENT)

    def learning(self, data: TrainingData) -> Self:
        self._check(super().learning(data).labels)
        return self

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        self._check(gold.values(self.name))
        return super().measures(gold, predicted)

    def _check(self, labels: Iterable[str | None]) -> None:
        for label in labels:
            if label and label not in self.labels:
                choices = ", ".join(self.labels)
                raise LexadaptError(f"{shown(label)} is no value of {self.name}: use {choices}")

    def decide(self, turn: Sentence, scores: np.ndarray) -> list[Any]:
        # The words of one token, such as `du`, are said at once, so they are decided together.
        is_first = np.array([not is_joined for is_joined in turn.values(JOINED)], bool)
        tokens = is_first.cumsum() - 1
        if not is_first.all():
            scores = np.add.reduceat(scores, is_first.nonzero()[0])[tokens]
        guessed = [self.labels[number] for number in scores.argmax(axis=1).tolist()]
        if RETRACED in guessed:
            _keep_the_words_before_a_stop(guessed, turn.forms)
            _keep_the_last_attempt(guessed, turn.forms, tokens)
        return [
            given or guess for given, guess in zip(turn.values(self.name), guessed, strict=True)
        ]


def _keep_the_words_before_a_stop(labels: list[str], forms: list[str]) -> None:
    """A repair is in its first attempt's sentence, so `to me. Me too.` has none."""
    ends_a_sentence = False
    for at in reversed(range(len(forms))):
        if forms[at] in FULL_STOPS:
            ends_a_sentence = True
        elif labels[at] == FLUENT and not is_punctuation(forms[at]):
            ends_a_sentence = False
        elif labels[at] == RETRACED and ends_a_sentence:
            labels[at] = FLUENT


def _keep_the_last_attempt(labels: list[str], forms: list[str], tokens: np.ndarray) -> None:
    """A turn of retraced words alone would leave nothing for them to hang from."""
    pairs = zip(labels, forms, strict=True)
    has_a_fluent_word = any(label == FLUENT and not is_punctuation(form) for label, form in pairs)
    if RETRACED in labels and not has_a_fluent_word:
        last = len(labels) - 1 - labels[::-1].index(RETRACED)
        for at in (tokens == tokens[last]).nonzero()[0]:
            labels[at] = FLUENT


def read_off_the_parse(sentence: Sentence) -> Sentence:
    """Returns a parsed sentence with this layer. The words under `reparandum` are retraced."""
    if DISFLUENCY in sentence.layers or not {HEAD, DEPREL} <= sentence.layers.keys():
        return sentence
    heads, relations = sentence.layers[HEAD], sentence.layers[DEPREL]
    universal_tags, labels = sentence.layers.get("upos", sentence.tags), []
    for number, (form, tag) in enumerate(zip(sentence.forms, sentence.tags, strict=True), 1):
        is_retraced = REPARANDUM in relations and any(
            relations[word - 1] == REPARANDUM for word in upwards(number, heads)
        )
        relation = relations[number - 1] or ""
        # French `eu` and German `er` are spelt as fillers are, but tagged as words.
        is_a_word = universal_tags[number - 1] in _TAGS_OF_WORDS
        stands_alone = (is_retraced or relation == "root") and not is_a_word
        if (relation.startswith("discourse") or stands_alone) and is_filled_pause(form):
            labels.append(FILLER)
        elif is_cut_off(form) and (is_retraced or tag == "X"):
            labels.append(FRAGMENT)
        else:
            labels.append(RETRACED if is_retraced and not is_punctuation(form) else FLUENT)
    return sentence.with_layers({DISFLUENCY: labels})


def with_fluent_parse(whole: Sentence, fluent: Sentence) -> Sentence:
    """Returns a sentence whose fluent words hang as they do alone, with the others around them.

    The parse of the whole sentence says where the others hang. None of the fluent words hangs from
    them, and each stretch of them keeps arcs of that one tree, so there can be no cycle.
    """
    labels = whole.layers[DISFLUENCY]
    numbers = [0, *(number for number, label in enumerate(labels, 1) if label == FLUENT)]
    heads, relations = list(whole.layers[HEAD]), list(whole.layers[DEPREL])
    arcs = zip(numbers[1:], fluent.layers[HEAD], fluent.layers[DEPREL], strict=True)
    for number, head, relation in arcs:
        heads[number - 1], relations[number - 1] = numbers[head], relation
    hosts = [number for number in numbers[1:] if not is_punctuation(whole.forms[number - 1])]
    # A comma does not end a stretch, as in `to, to the, to the market`.
    for is_host, group in groupby(range(1, len(labels) + 1), set(hosts).__contains__):
        stretch = [number for number in group if not is_host and labels[number - 1] != FLUENT]
        for number in stretch:
            head, is_filler = heads[number - 1], labels[number - 1] == FILLER
            if head in stretch and labels[head - 1] != FILLER:
                continue
            if head not in hosts:
                heads[number - 1] = next((host for host in hosts if host > number), hosts[-1])
            relations[number - 1] = "discourse" if is_filler else REPARANDUM
    return whole.with_layers({HEAD: heads, DEPREL: relations})
