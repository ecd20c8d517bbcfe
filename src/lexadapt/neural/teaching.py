"""Untagged speech, as a teacher tags it."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import progress
from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.long_sentences import Windows
from lexadapt.taggers.predictor import Predictor

_TURNS_PER_CALL = 500
_SLACK = 1000  # the words by which the last turn may pass the limit


def first_words(turns: Iterable[Sequence[str]], words: int) -> list[Sequence[str]]:
    """Returns the first distinct turns, up to so many words. One `yeah` teaches as much as many."""
    taken: dict[Sequence[str], None] = {}
    for turn in map(tuple, turns):
        if turn not in taken:
            taken[turn[: words + _SLACK]] = None
            words -= len(turn)
        if words <= 0:
            break
    if not taken:
        raise LexadaptError("the untagged transcripts hold no word for the teacher to tag")
    return list(taken)


def teach(teacher: Predictor, turns: Sequence[Sequence[str]], soft: bool) -> State:
    """The words that the teacher saw, and its probabilities, or just its guesses."""
    sentences, odds = [], []
    turns = Windows(turns).pieces
    with progress("the teacher tags", "words", sum(map(len, turns))) as bar:
        for start in range(0, len(turns), _TURNS_PER_CALL):
            batch = turns[start : start + _TURNS_PER_CALL]
            for tokens, spoken, guesses in teacher.guess(batch, with_odds=True):
                assert guesses.odds is not None
                sentences += tokens.only(spoken).sentences()
                odds.append(guesses.odds)
                bar.update(len(spoken))
    if not sentences:
        raise LexadaptError("the untagged transcripts hold no word for the teacher to tag")
    weights = np.exp(np.concatenate(odds))
    arrays = {"gold": weights.argmax(axis=1)}
    if soft:
        arrays["soft"] = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return State({"sentences": sentences, "tags": teacher.tags}, arrays)


def as_dataset(taught: State) -> LayeredDataset:
    tokens, arrays = Tokens.of(taught.values["sentences"]), taught.arrays
    return LayeredDataset(tokens, taught.values["tags"], arrays["gold"], soft=arrays.get("soft"))
