import numpy as np
import pandas as pd
import pytest

from lexadapt.paper.scores.bootstrap import difference_interval, error_interval
from lexadapt.paper.scores.counts import Counts
from lexadapt.paper.tables.claims import better, claim_rows, verdict
from lexadapt.paper.tables.draws import across_draws

TRIALS, RATE = 600, 0.10


def simulate(generator, gap=0.0, dialogs=27, seeds=(5, 5)):
    """Two systems on dialogs of unequal length and difficulty. The first errs on RATE + gap."""
    words = generator.integers(100, 1300, dialogs)
    difficulty = generator.normal(RATE, 0.02, dialogs)
    systems = []
    for offset, count in zip((gap, 0), seeds, strict=True):
        luck = generator.normal(0, 0.003 * (count > 1), (count, 1))
        rates = np.clip(difficulty + offset + generator.normal(0, 0.01, dialogs) + luck, 0, 1)
        errors = generator.binomial(words, rates)[..., None].astype(float)
        systems.append(Counts(errors, np.broadcast_to(words[:, None], errors.shape)))
    return systems


def covers(estimate, truth):
    return estimate.low[0] <= truth <= estimate.high[0]


@pytest.mark.parametrize("dialogs", [10, 27])
def test_intervals_cover_the_true_error_95_times_in_100(dialogs):
    generator = np.random.default_rng(1)
    runs = (simulate(generator, dialogs=dialogs)[0] for _ in range(TRIALS))
    assert 0.925 < np.mean([covers(error_interval(run, 500), 100 * RATE) for run in runs]) < 0.975


@pytest.mark.parametrize("seeds", [(5, 5), (5, 1)])
def test_equal_systems_raise_about_5_false_alarms_in_100(seeds):
    generator = np.random.default_rng(2)
    pairs = (simulate(generator, seeds=seeds) for _ in range(TRIALS))
    assert (
        0.02 < np.mean([not covers(difference_interval(*pair, 500), 0) for pair in pairs]) < 0.075
    )


def test_a_real_gap_is_found():
    generator = np.random.default_rng(3)
    pairs = (simulate(generator, gap=0.02) for _ in range(100))
    assert np.mean([difference_interval(*pair, 500).low[0] > 0 for pair in pairs]) > 0.9


def test_draws_are_paired():
    system = simulate(np.random.default_rng(4))[0]
    assert np.ravel(difference_interval(system, system, 500)).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    "paper, low, high, expected",
    [
        (-2, -3, -1, "holds"),
        (-2, 1, 3, "reversed"),
        (0.07, 1, 3, "holds"),
        (0.07, -3, -1, "reversed"),
        (-2, -3, 0, "inconclusive"),
        (-2, np.nan, np.nan, "inconclusive"),
    ],
)
def test_verdicts(paper, low, high, expected):
    assert verdict(paper, low, high) == expected


def test_the_paper_has_the_crf_ahead_at_d100():
    words = np.full((1, 9, 5), 100.0)
    counts = {
        ("D100", "CRF"): Counts(words / 10, words),
        ("D100", "NN+ER+AER"): Counts(words / 20, words),
    }
    rows = claim_rows(counts, {"D100": 23_000}, 200)
    assert [(row[2], round(row[3], 2), row[4], *row[7:]) for row in rows] == [
        ("All", 0.07, -5, "reversed", "NN+ER+AER"),
        ("W2", -3.2, -5, "holds", "NN+ER+AER"),
    ]
    assert claim_rows(counts, {"D100": 15_000}, 200)[0][7:] == ["not-comparable", "NN+ER+AER"]


@pytest.mark.parametrize("low, high, ahead", [(-3, -1, "a"), (1, 3, "b"), (-1, 0, "neither")])
def test_better_names_the_system_that_is_ahead(low, high, ahead):
    assert better("a", "b", low, high) == ahead


def test_an_interval_across_draws_covers_the_draw_too():
    """Two systems are equal on average, but each draw of training dialogs favours one."""
    generator, across, within = np.random.default_rng(5), [], []
    for _ in range(300):
        first, second = simulate(generator, seeds=(5, 5))  # each of these seeds serves as a draw
        luck = generator.normal(0, 0.01, (5, 1, 1)) * first.words
        draws = [
            [Counts(errors[None], first.words[:1]) for errors in system]
            for system in (first.errors + luck, second.errors)
        ]
        across.append(covers(across_draws(*draws, 200), 0))
        within.append(covers(difference_interval(draws[0][0], draws[1][0], 200), 0))
    assert np.mean(within) < 0.7 and 0.92 < np.mean(across) < 0.985


def test_one_dialog_gets_its_interval_from_stretches_of_sentences():
    def counts(every):
        guesses = ["X" if word % every == 0 else "N" for word in range(3000)]
        words = {"dialog": "d", "sentence": np.arange(3000) // 10, "form": "w", "gold": "N"}
        return Counts.of([pd.DataFrame({**words, "predicted": guesses, "category": "W1"})])

    _, low, high = difference_interval(counts(every=23), counts(every=11), 500)
    assert better("first", "second", low[0], high[0]) == "first"


def test_with_no_interval_no_system_is_said_to_be_level():
    assert better("first", "second", np.nan, np.nan) == "unknown"
