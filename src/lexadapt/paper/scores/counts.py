"""Counting errors in a frame of `predictions`, for the workflow and for `evaluate` alike."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from lexadapt.paper.categories import CATEGORIES
from lexadapt.paper.tables.table import FEWEST_WORDS, Value, shaky

SCORED = ("All", *CATEGORIES)
_ENOUGH_DIALOGS, _STRETCHES, _MOST_UNITS = 5, 30, 300

# A training size and a system's label.
Cell = tuple[str, str]
# A frame for each seed.
Predictions = Mapping[Cell, list[pd.DataFrame]]


def read_frame(file: Path) -> pd.DataFrame:
    # `nan` is a word of spoken French, and a lone quote is one too.
    return pd.read_csv(file, sep="\t", dtype=str, na_filter=False, quoting=csv.QUOTE_NONE)


class Counts(NamedTuple):
    errors: np.ndarray  # seeds × dialogs (or stretches) × SCORED
    words: np.ndarray  # the same
    distinct: Sequence[int] = ()  # for each of SCORED: its distinct words, in the first seed

    @classmethod
    def of(cls, seeds: list[pd.DataFrame]) -> Self:
        dialog = _units(seeds[0])
        errors, words = np.zeros((2, len(seeds), dialog.max(initial=-1) + 1, len(SCORED)))
        for seed, frame in enumerate(seeds):
            wrong = (frame["gold"] != frame["predicted"]).to_numpy()
            for column, name in enumerate(SCORED):
                member = (frame["category"] == name).to_numpy() | (name == "All")
                errors[seed, :, column] = np.bincount(dialog, member & wrong)
                words[seed, :, column] = np.bincount(dialog, member)
        forms, kinds = seeds[0]["form"].str.lower(), seeds[0]["category"]
        distinct = [forms.nunique(), *(forms[kinds == name].nunique() for name in CATEGORIES)]
        return cls(errors, words, distinct)

    def marked(self, values: Iterable[Value]) -> list[Value]:
        """Takes a value for each of SCORED, and marks those that rest on few distinct words."""
        has_few = [0 < count < FEWEST_WORDS for count in self.distinct] or [False] * len(SCORED)
        return [shaky(value) if few else value for value, few in zip(values, has_few, strict=True)]

    def by_seed(self) -> np.ndarray:
        return percent(self.errors.sum(axis=1), self.words.sum(axis=1))

    def mean(self) -> np.ndarray:
        """The error in % for each of SCORED; NaN for an empty category."""
        return self.by_seed().mean(axis=0)


def _units(words: pd.DataFrame) -> np.ndarray:
    """Numbers each word's dialog or, if those are too few to resample, its stretch of sentences."""
    dialogs, names = pd.factorize(words["dialog"])
    if len(names) >= _ENOUGH_DIALOGS:
        return dialogs % _MOST_UNITS
    sentences = words.groupby(["dialog", "sentence"], sort=False).ngroup().to_numpy()
    count = sentences.max(initial=0) + 1
    return sentences * min(count, _STRETCHES) // count


def percent(errors: np.ndarray, words: np.ndarray) -> np.ndarray:
    return 100 * errors / np.where(words > 0, words, np.nan)


def count(predictions: Predictions) -> dict[Cell, Counts]:
    return {cell: Counts.of(seeds) for cell, seeds in predictions.items()}


def measures_of(frame: pd.DataFrame) -> list[str]:
    return [name.removeprefix("gold_") for name in frame if name.startswith("gold_")]


def of_measure(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Returns the words that the gold annotates, with this measure in place of the tag."""
    layer = frame.assign(gold=frame[f"gold_{name}"], predicted=frame[f"predicted_{name}"])
    return layer[layer["gold"] != ""]
