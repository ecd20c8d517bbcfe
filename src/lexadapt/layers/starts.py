"""Where the sentences of a turn start. Full stops decide if it has any, and else the network."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, Self

import numpy as np

from lexadapt.corpus.layer_names import DISFLUENCY, FILLER, FLUENT
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import OUTSIDE, Measure, TurnLayer
from lexadapt.taggers.data import TrainingData
from lexadapt.text.words import is_punctuation

GOES_ON, STARTS = "goes on", "starts"
FULL_STOPS = frozenset(".?!。？！।؟")

# After `p.m.` or `...`, a capital is evidence enough unless the log of the odds is below this.
_AFTER_A_DOUBTFUL_STOP = -3.0


class StartLayer(TurnLayer):
    kind: Literal["starts"] = "starts"
    labels: list[str] = [GOES_ON, STARTS]

    is_scored_by_f1: ClassVar[bool] = True

    def learning(self, data: TrainingData) -> Self:
        return self

    def labels_of(self, sentence: Sentence) -> list[str | None]:
        """At a turn's first word there is nothing to decide."""
        labels = {True: STARTS, False: GOES_ON}
        return [labels.get(x) if at else None for at, x in enumerate(sentence.values(self.name))]

    def decide(self, turn: Sentence, scores: np.ndarray) -> list[Any]:
        given, odds = turn.values(self.name), scores[:, 1] - scores[:, 0]
        has_stops = not FULL_STOPS.isdisjoint(turn.forms)
        is_start = [at == 0 or bool(value) for at, value in enumerate(given)]
        is_in_repair, disfluency = False, turn.values(DISFLUENCY)
        for before, word in _neighbouring_words(turn.forms):
            if disfluency[before] != FILLER:
                is_in_repair = disfluency[before] not in (None, FLUENT)
            if has_stops:
                starts = starts_after_marks(turn.forms, before, word)
                starts = odds[word] > _AFTER_A_DOUBTFUL_STOP if starts is None else starts
            else:
                starts = odds[word] > 0 and not is_in_repair
            if starts:
                # An opening quote belongs to the sentence that it opens.
                opening = range(first_opening_mark(turn.forms, before, word), word + 1)
                for at in [at for at in opening if given[at] is not False][:1]:
                    is_start[at] = True
        return is_start

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        labels = {True: STARTS, False: OUTSIDE}
        right, guessed = (list(map(labels.get, s.values(self.name))) for s in (gold, predicted))
        yield Measure(self.name, right, guessed)


def _neighbouring_words(forms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yields the positions of each two words between which there is nothing but marks."""
    words = [at for at, form in enumerate(forms) if form.isalnum() or not is_punctuation(form)]
    return zip(words, words[1:], strict=False)  # noqa: RUF007


def starts_after_marks(forms: Sequence[str], before: int, word: int) -> bool | None:
    """Tells whether the marks between two words end a sentence. None means that they may."""
    marks, has_capital = forms[before + 1 : word], not forms[word][:1].islower()
    stops = [at for at, mark in enumerate(marks) if mark in FULL_STOPS]
    if not stops:
        trails_off = any(mark.startswith(("..", "…", "--", "—", "–")) for mark in marks)
        is_initial = len(forms[before]) == 2 and forms[before].isupper()  # `John F. Kennedy`
        has_stop = forms[before].endswith(".") and not is_initial
        is_abbreviation = has_stop and not {",", ";", ":"}.intersection(marks)
        return None if has_capital and (trails_off or is_abbreviation) else False
    if marks[0] == "." and len(forms[before]) == 1 and forms[before].isupper():
        return None  # `J. Smith`, or `so do I. Then`
    is_quoted = before + 2 + stops[-1] < first_opening_mark(forms, before, word)
    return has_capital or not is_quoted  # `"Stop!" and` goes on


def first_opening_mark(forms: Sequence[str], before: int, word: int) -> int:
    """Returns where the quotes and brackets that open before a word begin, or else the word."""
    first = word
    while first - 1 > before and _opens(forms, first - 1):
        first -= 1
    return first


def _opens(forms: Sequence[str], at: int) -> bool:
    if (mark := forms[at]) in ('"', "'"):  # these look the same at both ends
        return forms[:at].count(mark) % 2 == 0
    return mark in ("¿", "¡") or unicodedata.category(mark[:1] or " ") in ("Ps", "Pi")


def by_punctuation(forms: Sequence[str]) -> list[bool | None]:
    """Returns where punctuation says that a sentence starts, with None where it does not tell.

    Transcribers put a comma between two utterances about as readily as within one.
    """
    is_start: list[bool | None] = [at == 0 for at in range(len(forms))]
    for before, word in _neighbouring_words(forms):
        starts = starts_after_marks(forms, before, word)
        if starts:
            is_start[first_opening_mark(forms, before, word)] = True
        elif starts is None or word > before + 1:
            is_start[word] = None
    return is_start
