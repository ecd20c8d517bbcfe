"""BIO labels: B-PER opens a span, I-PER goes on with it, and O is outside any."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, Self

from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import OUTSIDE, Layer, Lessons, Measure


class SpanLayer(Layer):
    kind: Literal["spans"] = "spans"
    opens_with_b: bool = True  # false for the older scheme, in which I- may open a span

    is_scored_by_f1: ClassVar[bool] = True

    def learning(self, lessons: Lessons) -> Self:
        is_valid = are_valid_bio(map(self.labels_of, lessons.sentences))
        return super().learning(lessons).updated(opens_with_b=is_valid)

    def value_of_mark(self, form: str) -> str:
        return OUTSIDE

    def with_marks(self, values: list[Any], forms: list[str], is_spoken: list[bool]) -> list[Any]:
        labels = super().with_marks(values, forms, is_spoken)
        return made_valid(labels) if self.opens_with_b else labels

    def measures(self, gold: Sentence, predicted: Sentence) -> Iterator[Measure]:
        """A span counts at its first word. A word that the gold leaves open is outside any."""
        right = gold.values(self.name)
        pairs = zip(right, predicted.values(self.name), strict=True)
        guessed = [guess if label and guess else OUTSIDE for label, guess in pairs]
        yield Measure(self.name, _spans([label or OUTSIDE for label in right]), _spans(guessed))


def are_bio(labels: Collection[str]) -> bool:
    return "O" in labels and len(labels) > 1 and all(x[:2] in ("O", "B-", "I-") for x in labels)


def made_valid(labels: Sequence[str]) -> list[str]:
    """An I- that goes on with nothing opens a span, as the usual scorers read it."""
    return [
        f"B{label[1:]}" if label[:2] == "I-" and before[1:] != label[1:] else label
        for before, label in zip(["O", *labels], labels, strict=False)
    ]


def are_valid_bio(sentences: Iterable[Sequence[str | None]]) -> bool:
    """False for the older scheme in which I- may open a span, which must be left as it is."""
    whole = [[label for label in labels if label] for labels in sentences]
    is_bio = are_bio({label for labels in whole for label in labels})
    return is_bio and all(made_valid(labels) == labels for labels in whole)


def _spans(labels: Sequence[str]) -> list[str]:
    """Returns OUTSIDE for each word, but for the first of a span: its name, and a + a word."""
    spans, first = [OUTSIDE] * len(labels), 0
    for position, label in enumerate(made_valid(labels)):
        if label.startswith("B-"):
            spans[first := position] = f"{label[2:]}+"
        elif label.startswith("I-"):
            spans[first] += "+"
    return spans
