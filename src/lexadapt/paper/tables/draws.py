"""The paper's claims across several draws of the training dialogs."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.special import stdtrit

from lexadapt.paper.scores.bootstrap import Estimate, difference_interval, spread_over_dialogs
from lexadapt.paper.scores.counts import SCORED, Cell, Counts
from lexadapt.paper.tables import claims
from lexadapt.paper.tables.published import published
from lexadapt.paper.tables.table import Table, Value

COLUMNS = [*claims.COLUMNS[:7], "better", "draws", "agree", "clearly"]
EXPLANATION = (
    "A difference is the first system's error less the second's, in points, as the mean over "
    "draws. Its 95% interval covers the test dialogs, the seeds and the draw. Better names the "
    "system that is ahead beyond it. Agree counts the draws whose difference has the mean's sign, "
    "and clearly those whose interval is on that side of zero."
)


def across_draws(first: Sequence[Counts], second: Sequence[Counts], resamples: int) -> Estimate:
    """Takes both systems' counts in each draw, and returns their mean difference.

    The variance over test dialogs and that over draws, which includes the seeds', are added.
    There are few draws, so the interval is Student's, with Welch's degrees of freedom.
    """
    deltas = np.array([a.mean() - b.mean() for a, b in zip(first, second, strict=True)])
    draws, dialogs = len(deltas), first[0].errors.shape[1]
    if draws < 2 or dialogs < 2:
        return Estimate(deltas.mean(axis=0), deltas[0] * np.nan, deltas[0] * np.nan)
    of_draws = deltas.var(axis=0, ddof=1) / draws
    of_dialogs = spread_over_dialogs(first, second, resamples) ** 2
    total = of_draws + of_dialogs
    shares = of_draws**2 / (draws - 1) + of_dialogs**2 / (dialogs - 1)
    freedom = np.divide(total**2, shares, out=np.ones_like(total), where=shares > 0)
    mean, margin = deltas.mean(axis=0), stdtrit(freedom, 0.975) * np.sqrt(total)
    return Estimate(mean, mean - margin, mean + margin)


def draws_table(
    draws: Sequence[Mapping[Cell, Counts]], resamples: int, title: str, source: str
) -> Table:
    caption = f"{title} {EXPLANATION} {source}"
    return Table(COLUMNS, list(_rows(draws, resamples)), caption, claims.LEAD)


def _rows(draws: Sequence[Mapping[Cell, Counts]], resamples: int) -> Iterator[list[Value]]:
    for first, second, category in claims.CLAIMS:
        column, theirs = SCORED.index(category), published()[category]
        for train in dict.fromkeys(train for train, _ in draws[0]):
            cells = (train, first), (train, second)
            if not (having := [draw for draw in draws if all(cell in draw for cell in cells)]):
                continue
            a, b = ([draw[cell] for draw in having] for cell in cells)
            delta, low, high = (round(float(f[column]), 2) for f in across_draws(a, b, resamples))
            each = np.array(
                [difference_interval(*pair, resamples) for pair in zip(a, b, strict=True)]
            )
            has_its_sign = np.sign(delta) * each[..., column] > 0
            paper = float(theirs.get(cells[0], math.nan) - theirs.get(cells[1], math.nan))
            yield [
                *(f"{first} vs {second}", train, category, paper, delta, low, high),
                claims.better(first, second, low, high),
                *(len(having), int(has_its_sign[:, 0].sum()), int(has_its_sign.all(axis=1).sum())),
            ]
