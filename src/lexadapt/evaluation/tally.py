"""A model's errors on tagged sentences, by kind of word and by tag."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lexadapt.corpus.categories import CATEGORIES
from lexadapt.corpus.sentence import Sentence
from lexadapt.evaluation.predictions import predict_rows
from lexadapt.models.bundle import Bundle


class Tally:
    def __init__(self, model: Bundle) -> None:
        self._model = model
        # Keyed by ("kind", W1) or ("tag", NOUN), since a tagset may hold any name.
        self._words: Counter[tuple[str, str]] = Counter()
        self._errors: Counter[tuple[str, str]] = Counter()

    def add(self, sentences: Sequence[Sentence]) -> None:
        rows = predict_rows(self._model.predictor, sentences, self._model.lexicon.space.index)
        for *_, gold, predicted, kind in rows:
            for key in (("kind", "All"), ("kind", kind), ("tag", gold)):
                self._words[key] += 1
                self._errors[key] += gold != predicted

    def summary(self) -> dict[str, Any]:
        """Errors are in %, and None where there is no word."""
        kinds = ("All", *CATEGORIES)
        tags = sorted(name for group, name in self._words if group == "tag")
        return {
            **{kind: self._error("kind", kind) for kind in kinds},
            "words": {kind: self._words["kind", kind] for kind in kinds},
            "by_tag": {
                tag: {"words": self._words["tag", tag], "error": self._error("tag", tag)}
                for tag in tags
            },
        }

    def _error(self, group: str, name: str) -> float | None:
        words = self._words[group, name]
        return round(100 * self._errors[group, name] / words, 4) if words else None
