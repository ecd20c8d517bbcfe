"""95% intervals, by resampling whole test dialogs and training seeds.

Words of one dialog share speakers and a topic, so resampling words would overstate certainty.
"""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from lexadapt.paper.scores.counts import Counts, percent


class Estimate(NamedTuple):
    """An error and its interval, each with a figure for each category."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray


def error_interval(counts: Counts, resamples: int) -> Estimate:
    return _estimate(counts.mean(), _resample(counts, resamples), counts.errors.shape[1])


def difference_interval(first: Counts, second: Counts, resamples: int) -> Estimate:
    """The first's error less the second's, on the same draws of dialogs and seeds."""
    draws = _resample(first, resamples) - _resample(second, resamples)
    return _estimate(first.mean() - second.mean(), draws, first.errors.shape[1])


def spread_over_dialogs(
    first: Sequence[Counts], second: Sequence[Counts], resamples: int
) -> np.ndarray:
    """Returns the standard error of two systems' mean difference, if only the dialogs varied."""

    def mean_draws(runs: Sequence[Counts]) -> np.ndarray:
        means = (Counts(run.errors.mean(0)[None], run.words.mean(0)[None]) for run in runs)
        return np.mean([_resample(run, resamples) for run in means], axis=0)

    dialogs = first[0].errors.shape[1]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # empty categories
        spread = np.nanstd(mean_draws(first) - mean_draws(second), axis=0)
    return spread * np.sqrt(dialogs / (dialogs - 1))


def _resample(counts: Counts, resamples: int) -> np.ndarray:
    """Resamples × categories. The generator is fixed, which is what pairs two systems."""
    seeds, dialogs, _ = counts.errors.shape
    generator = np.random.default_rng(0)
    dialog_weights = generator.multinomial(dialogs, np.full(dialogs, 1 / dialogs), resamples)
    # Drawing n - 1 of n gives the mean its unbiased variance, which matters with five seeds.
    drawn = max(seeds - 1, 1)
    seed_weights = generator.multinomial(drawn, np.full(seeds, 1 / seeds), resamples) / drawn
    rates = percent(dialog_weights @ counts.errors, dialog_weights @ counts.words)
    return np.einsum("rs,src->rc", seed_weights, rates)


def _estimate(value: np.ndarray, draws: np.ndarray, dialogs: int) -> Estimate:
    if dialogs < 2:
        return Estimate(value, value * np.nan, value * np.nan)
    # Plain percentiles are too narrow for few dialogs. These are widened as Student's t is.
    tail = ndtr(np.sqrt(dialogs / (dialogs - 1)) * stdtrit(dialogs - 1, 0.025))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # empty categories
        return Estimate(value, *np.nanquantile(draws, [tail, 1 - tail], axis=0))
