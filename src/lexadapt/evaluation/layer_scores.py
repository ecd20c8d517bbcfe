"""The errors in the layers beside the tag. Each measure counts errors of a total, by sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any

from lexadapt.corpus.layer_names import HEAD
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import is_spoken
from lexadapt.evaluation.error_rate import ErrorRate, percent
from lexadapt.layers.measures import Predicted, measures
from lexadapt.layers.spans import Span, are_bio, spans_of

TAG = "tag"


class SpanScore:
    def __init__(self) -> None:
        self._right = self._gold = self._found = 0
        self._errors = ErrorRate()  # 1 - F1 is (missed + spurious) / (gold + found)

    def add(self, dialog: str, gold: set[Span], found: set[Span]) -> None:
        self._right += len(gold & found)
        self._gold += len(gold)
        self._found += len(found)
        self._errors.add(dialog, len(gold ^ found), len(gold) + len(found))

    def summary(self, resamples: int) -> dict[str, Any]:
        return self._errors.summary(resamples, "spans_and_guesses") | {
            "precision": percent(self._right, self._found),
            "recall": percent(self._right, self._gold),
            "f1": percent(2 * self._right, self._gold + self._found),
            "spans": self._gold,
        }


class LayerScores:
    def __init__(self, gold: Sequence[Sentence]) -> None:
        labels: dict[str, set[str]] = defaultdict(set)
        for sentence in gold:
            for name, values in _with_tag(sentence).items():
                labels[name].update(filter(None, values))
        self._of_spans = {name for name in labels if are_bio(labels[name])}
        self.spans: dict[str, SpanScore] = defaultdict(SpanScore)
        self._spoken: dict[str, ErrorRate] = defaultdict(ErrorRate)
        self._all: dict[str, ErrorRate] = defaultdict(ErrorRate)

    def add(self, gold: Sentence, predicted: Predicted) -> None:
        """A word that the gold leaves open does not count."""
        own = _with_tag(gold)
        for name in self._of_spans & own.keys() & predicted.keys():
            pairs = zip(own[name], predicted[name], strict=True)
            found = [(right and guess) or "O" for right, guess in pairs]
            expected = spans_of([label or "O" for label in own[name]])
            self.spans[name].add(gold.dialog, expected, spans_of(found))
        spoken = list(map(is_spoken, gold.forms, gold.tags))
        for name, right, guessed in measures(gold, predicted):
            if name not in self._of_spans:
                wrong = [a and a != b for a, b in zip(right, guessed, strict=True)]
                for rate, kept in ((self._all, wrong), (self._spoken, compress(wrong, spoken))):
                    known = [bool(each) for each in kept if each is not None]
                    rate[name].add(gold.dialog, sum(known), len(known))

    def summary(self, resamples: int) -> dict[str, Any]:
        """As in the headline, `error` leaves out punctuation."""
        return {
            name: rate.summary(resamples) | {"with_punctuation": self._all[name].summary(resamples)}
            for name, rate in self._spoken.items()
        } | {name: score.summary(resamples) for name, score in self.spans.items()}


def _with_tag(sentence: Sentence) -> Predicted:
    return {TAG: sentence.tags, **sentence.layers}


def aligned(
    gold: Sequence[Sentence], theirs: Sequence[Sentence], positions: Sequence[int | None]
) -> Iterator[dict[str, list[str | None]]]:
    """Yields their layers for each gold sentence. `positions` has each gold word's among theirs."""
    names = dict.fromkeys(chain.from_iterable(sentence.layers for sentence in theirs))
    columns = {name: [value for s in theirs for value in s.values(name)] for name in names}
    columns[TAG] = [tag for sentence in theirs for tag in sentence.tags]
    firsts: list[int] = []  # for each of their words, the first of its sentence
    for sentence in theirs:
        firsts += [len(firsts)] * len(sentence.forms)
    start = 0
    for sentence in gold:
        own = positions[start : start + len(sentence.forms)]
        start += len(own)
        layers = {
            name: [None if at is None else values[at] for at in own]
            for name, values in columns.items()
        }
        if HEAD in layers:
            numbers = {at: str(number) for number, at in enumerate(own, 1)}
            layers[HEAD] = [
                numbers.get(firsts[at] + int(head) - 1)
                if at is not None and head and head != "0"
                else head
                for at, head in zip(own, layers[HEAD], strict=True)
            ]
        yield layers
