"""One temperature, so that of the tags given at confidence p, a share p is right."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize_scalar

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.sentence import Sentence
from lexadapt.taggers.predictor import Predictor, confidence_of

_FEWEST_ERRORS, _BINS = 5, 15


class Outcomes(NamedTuple):
    """A tagger's guesses: for each word, the odds of its rival tags, and whether it was right."""

    odds: np.ndarray
    is_right: np.ndarray

    @classmethod
    def of(cls, predictor: Predictor, sentences: Sequence[Sentence]) -> Self:
        gold = np.array([tag for sentence in sentences for tag in sentence.tags], object)
        odds, is_right, start = [], [], 0
        for _, spoken, guesses in predictor.guess([s.forms for s in sentences], with_odds=True):
            gold_tags, start = gold[start : start + len(spoken)][spoken], start + len(spoken)
            if guesses.odds is not None and len(gold_tags):
                odds.append(guesses.odds)
                is_right.append(
                    np.array(guesses.names or predictor.tags)[guesses.tags] == gold_tags
                )
        if not odds:
            raise LexadaptError("there is no tagged word to calibrate on")
        return cls(np.concatenate(odds), np.concatenate(is_right))

    def log_loss(self, temperature: float) -> float:
        confidence = confidence_of(self.odds.astype(float), temperature).clip(1e-9, 1 - 1e-9)
        return float(-np.log(np.where(self.is_right, confidence, 1 - confidence)).mean())

    def calibration_error(self, temperature: float) -> float:
        """The expected gap between confidence and accuracy, over bins of equal width."""
        confidence = confidence_of(self.odds, temperature)
        bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
        return float(abs(np.bincount(bins, confidence - self.is_right)).sum() / len(bins))


def best_temperature(outcomes: Sequence[Outcomes]) -> float:
    if (errors := sum(int((~outcome.is_right).sum()) for outcome in outcomes)) < _FEWEST_ERRORS:
        raise LexadaptError(
            f"the model makes {errors} errors on the words to calibrate on, which is too few. "
            "Give more words, and none that it was trained on"
        )
    best = minimize_scalar(
        lambda power: sum(outcome.log_loss(np.exp(power)) for outcome in outcomes), bounds=(-3, 3)
    )
    return round(float(np.exp(best.x)), 2)


def refuse_trained_on(sentences: Sequence[Sentence], speech: Sequence[Sentence]) -> None:
    trained = {tuple(sentence.forms) for sentence in speech}
    long = [tuple(sentence.forms) for sentence in sentences if len(sentence.forms) > 3]
    if 2 * sum(forms in trained for forms in long) > len(long):
        raise LexadaptError("most sentences to calibrate on are in the training files: give others")
