"""Turns made of consecutive sentences, from which a model learns where sentences start."""

from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, islice

from lexadapt.core.words import is_punctuation
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.layer import GOES_ON, STARTS

_SENTENCES_PER_TURN = (3, 2, 4, 1, 5)


def joined(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Yields turns in lower case. Every other one has no punctuation, like a recogniser's."""
    shapes = zip(cycle(_SENTENCES_PER_TURN), cycle([False, True]))
    for _, group in groupby(sentences, lambda sentence: sentence.dialog):
        dialog = iter(group)
        for size, has_marks in shapes:
            if not (parts := list(islice(dialog, size))):
                break
            if not has_marks:
                parts = [s.only([not is_punctuation(form) for form in s.forms]) for s in parts]
            if any(part.forms for part in parts):
                yield _turn(parts)


def _turn(parts: list[Sentence]) -> Sentence:
    starts: list[str | None] = [
        GOES_ON if position else STARTS for part in parts for position in range(len(part.forms))
    ]
    starts[0] = None  # there is nothing to decide
    forms = [form.lower() for part in parts for form in part.forms]
    tags = [tag for part in parts for tag in part.tags]
    return Sentence(parts[0].dialog, "", forms, tags, [], layers={SENTENCES: starts})
