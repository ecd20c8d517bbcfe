"""Where the sentences of a turn start. Full stops decide where there are some, or the network."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Literal, Self

import numpy as np

from lexadapt.corpus.layer_names import DISFLUENCY, FILLER, FLUENT
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import OUTSIDE, Measure, TurnLayer
from lexadapt.taggers.data import TrainingData
from lexadapt.text.words import is_punctuation, is_title

GOES_ON, STARTS = "goes on", "starts"
FULL_STOPS = frozenset(".?!。？！।؟")
_WITHIN_A_SENTENCE = frozenset(",;:—–，、；：،")

# After `p.m.` or `...`, a capital is evidence enough unless the log of the odds is below this.
_AFTER_A_DOUBTFUL_STOP = -3.0
# With more words than these for each mark, nobody punctuated a stretch. One that opens with a
# capital was more likely written as a sentence.
_WORDS_PER_MARK, _AFTER_A_CAPITAL, _LONGEST_SENTENCE = 20, 35, 120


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
        opens = _opening_marks(turn.forms)
        for before, word in _neighbouring_words(turn.forms):
            if disfluency[before] != FILLER:
                is_in_repair = disfluency[before] not in (None, FLUENT)
            opening = _first_opening_mark(opens, before, word)
            if has_stops:
                starts = _starts_after_marks(turn.forms, before, opening, word)
                starts = odds[word] > _AFTER_A_DOUBTFUL_STOP if starts is None else starts
            else:
                starts = odds[word] > 0 and not (is_in_repair or is_title(turn.forms[before]))
            if starts:
                # An opening quote belongs to the sentence that it opens.
                for at in [at for at in range(opening, word + 1) if given[at] is not False][:1]:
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


def _starts_after_marks(forms: Sequence[str], before: int, opening: int, word: int) -> bool | None:
    """Tells whether the marks between two words end a sentence. None means that they may."""
    marks, has_capital = forms[before + 1 : word], not forms[word][:1].islower()
    stops = [at for at, mark in enumerate(marks) if mark in FULL_STOPS]
    if not stops:
        trails_off = any(mark.startswith(("..", "…", "--", "—", "–")) for mark in marks)
        is_initial = len(forms[before]) == 2 and forms[before].isupper()  # `John F. Kennedy`
        has_stop = forms[before].endswith(".") and not (is_initial or is_title(forms[before]))
        is_abbreviation = has_stop and not {",", ";", ":"}.intersection(marks)
        return None if has_capital and (trails_off or is_abbreviation) else False
    if marks[0] == "." and len(forms[before]) == 1 and forms[before].isupper():
        return None  # `J. Smith`, or `so do I. Then`
    is_quoted = before + 2 + stops[-1] < opening
    return has_capital or not is_quoted  # `"Stop!" and` goes on


def _first_opening_mark(opens: set[int], before: int, word: int) -> int:
    """Returns where the quotes and brackets that open before a word begin, or else the word."""
    first = word
    while first - 1 > before and first - 1 in opens:
        first -= 1
    return first


def _opening_marks(forms: Sequence[str]) -> set[int]:
    opens, is_open = set(), {'"': False, "'": False}  # these look the same at both ends
    for at, mark in enumerate(forms):
        if mark in is_open:
            is_open[mark] = not is_open[mark]
        is_bracket = unicodedata.category(mark[:1] or " ") in ("Ps", "Pi")
        if is_open.get(mark) or mark in ("¿", "¡") or is_bracket:
            opens.add(at)
    return opens


def unpunctuated_stretches(forms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Takes a turn with full stops, and yields the edges of each long stretch that has none."""
    stops = [at for at, form in enumerate(forms) if form in FULL_STOPS]
    for before, end in pairwise([-1, *stops, len(forms)]) if stops else ():
        stretch = forms[before + 1 : end]
        marks = 1 + sum(form in _WITHIN_A_SENTENCE for form in stretch)
        has_capital = any(form[:1].isupper() and form != "I" for form in stretch[:2])
        most = marks * (_AFTER_A_CAPITAL if has_capital else _WORDS_PER_MARK)
        if len(stretch) > min(most, _LONGEST_SENTENCE):
            yield before + 1, end


def by_punctuation(forms: Sequence[str]) -> list[bool | None]:
    """Returns where punctuation says that a sentence starts, with None where it does not tell.

    Transcribers put a comma between two utterances about as readily as within one.
    """
    is_start: list[bool | None] = [at == 0 for at in range(len(forms))]
    opens = _opening_marks(forms)
    for before, word in _neighbouring_words(forms):
        opening = _first_opening_mark(opens, before, word)
        starts = _starts_after_marks(forms, before, opening, word)
        if starts:
            is_start[opening] = True
        elif starts is None or word > before + 1:
            is_start[word] = None
    return is_start
