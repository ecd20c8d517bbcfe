"""A layer of spans, such as names, in BIO labels."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, Self

from lexadapt.corpus.bio import are_valid_bio, made_valid
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import OUTSIDE, Layer, Measure
from lexadapt.taggers.data import TrainingData


class SpanLayer(Layer):
    kind: Literal["spans"] = "spans"
    opens_with_b: bool = True  # false for the older scheme, in which I- may open a span

    is_scored_by_f1: ClassVar[bool] = True

    def learning(self, data: TrainingData) -> Self:
        is_valid = are_valid_bio(map(self.labels_of, data.sentences))
        return super().learning(data).updated(opens_with_b=is_valid)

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


def _spans(labels: Sequence[str]) -> list[str]:
    """Encodes each span at its first word: B-PER I-PER gives `PER++`, `O`."""
    spans, first = [OUTSIDE] * len(labels), 0
    for position, label in enumerate(made_valid(labels)):
        if label.startswith("B-"):
            spans[first := position] = f"{label[2:]}+"
        elif label.startswith("I-"):
            spans[first] += "+"
    return spans
