"""The tables of an experiment: systems under several variants."""

import math
from collections.abc import Mapping
from statistics import fmean

from lexadapt.paper.scores.bootstrap import difference_interval, error_interval
from lexadapt.paper.scores.counts import SCORED, Cell, Counts
from lexadapt.paper.tables import claims
from lexadapt.paper.tables.published import ER, NN
from lexadapt.paper.tables.table import Table, Value

Variants = Mapping[str, Mapping[Cell, Counts]]
# What was measured of each variant's cells, as the mean over seeds.
Notes = Mapping[str, Mapping[Cell, Mapping[str, float]]]

COLLAPSE_EXPLAINED = "A collapsed training errs on far too many of its own training words."


def _marked(variant: str, notes: Notes, *cells: Cell) -> str:
    """Returns the variant's name, with a mark if a seed of any of these cells collapsed."""
    has_collapsed = any(notes[variant][cell]["collapsed"] for cell in cells)
    return f"{variant} (collapsed)" if has_collapsed else variant


def variant_table(
    variants: Variants, notes: Notes, resamples: int, title: str, source: str
) -> Table:
    rows: list[list[Value]] = []
    for cell in dict.fromkeys(cell for counts in variants.values() for cell in counts):
        having = {name: counts[cell] for name, counts in variants.items() if cell in counts}
        first = next(iter(having.values()))
        for name, errors in having.items():
            rows.append(
                [
                    *cell,
                    _marked(name, notes, cell),
                    *errors.marked(errors.mean()),
                    *_against(errors, first, resamples),
                ]
            )
    caption = (
        f"{title} POS error (%), and the difference on all words from the row "
        f"{next(iter(variants))}, with its 95% interval. {source}"
    )
    return Table(["train", "model", "variant", *SCORED, "delta", "low", "high"], rows, caption)


def _against(errors: Counts, first: Counts, resamples: int, column: int = 0) -> list[float]:
    if errors is first:
        return [math.nan] * 3
    return [figure[column] for figure in difference_interval(errors, first, resamples)]


def system_table(
    variants: Variants, notes: Notes, resamples: int, title: str, source: str
) -> Table:
    """Returns each system's errors, and its difference from the first system of its variant."""
    rows: list[list[Value]] = []
    for name, counts in variants.items():
        for cell, errors in counts.items():
            first = next(counts[other] for other in counts if other[0] == cell[0])
            for column, kind in enumerate(SCORED[:3]):
                figures = [errors.mean()[column], *_against(errors, first, resamples, column)]
                rows.append([*cell, _marked(name, notes, cell), kind, *figures])
    caption = (
        f"{title} POS error (%), and the difference from the first system at that size, with its "
        f"95% interval. {source}"
    )
    columns = ["train", "model", "variant", "category", "error", "delta", "low", "high"]
    return Table(columns, rows, caption)


def mean_table(variants: Variants, notes: Notes, title: str, source: str) -> Table:
    """Returns each variant's errors with their mean, for systems that share their settings."""
    cells = [cell for counts in variants.values() for cell in counts]
    systems = list(dict.fromkeys(system for _, system in cells))
    rows: list[list[Value]] = []
    for train in dict.fromkeys(train for train, _ in cells):
        for name, counts in variants.items():
            if errors := {cell: counts[cell].mean()[0] for cell in counts if cell[0] == train}:
                by_system = [errors.get((train, system), math.nan) for system in systems]
                label = _marked(name, notes, *errors)
                rows.append([train, label, *by_system, fmean(errors.values())])
    caption = f"{title} POS error (%) on all words, and its mean over the systems. {source}"
    return Table(["train", "variant", *systems, "mean"], rows, caption)


def cost_table(variants: Variants, notes: Notes, resamples: int, title: str, source: str) -> Table:
    rows: list[list[Value]] = []
    for train in dict.fromkeys(train for counts in variants.values() for train, _ in counts):
        for name, counts in variants.items():
            for cell in (cell for cell in counts if cell[0] == train):
                errors, cost = counts[cell], notes[name][cell]
                _, low, high = error_interval(errors, resamples)
                spent = (
                    round(cost["seconds"]),
                    int(round(cost["words_per_second"], -1)),
                    cost["megabytes"],
                )
                rows.append(
                    [
                        *cell,
                        _marked(name, notes, cell),
                        *errors.marked(errors.mean()),
                        low[0],
                        high[0],
                        *spent,
                    ]
                )
    caption = (
        f"{title} POS error (%), with its 95% interval on all words; CPU seconds to train (a "
        "teacher's too, but not what is learned from untagged text), words tagged a CPU second, "
        f"and the size of the model. {source}"
    )
    costs = ["training_s", "words_per_s", "model_mb"]
    return Table(["train", "model", "variant", *SCORED, "low", "high", *costs], rows, caption)


def layer_table(
    layers: Mapping[str, Variants], notes: Notes, resamples: int, title: str, source: str
) -> Table:
    """`layers` has the counts of each measure, such as `lemma` or `las`."""
    rows: list[list[Value]] = []
    for train in dict.fromkeys(train for counts in notes.values() for train, _ in counts):
        for layer, variants in layers.items():
            for name, counts in variants.items():
                for cell in (cell for cell in counts if cell[0] == train):
                    errors = counts[cell]
                    _, low, high = error_interval(errors, resamples)
                    figures = [*errors.marked(errors.mean()), low[0], high[0]]
                    rows.append([train, layer, cell[1], _marked(name, notes, cell), *figures])
    caption = (
        f"{title} Error (%) in each layer, with its 95% interval on all words. For the parse, "
        f"these are 100 less UAS and 100 less LAS. {source}"
    )
    return Table(["train", "layer", "model", "variant", *SCORED, "low", "high"], rows, caption)


def verdict_table(
    variants: Variants,
    notes: Notes,
    words: Mapping[str, int],
    resamples: int,
    title: str,
    source: str,
) -> Table:
    """Returns the claims within each variant, with the errors of the two systems of each."""
    rows: list[list[Value]] = []
    for name, counts in variants.items():
        for claim, train, category, *judged in claims.claim_rows(counts, words, resamples):
            pair = (counts[str(train), system] for system in str(claim).split(" vs "))
            errors = [side.mean()[SCORED.index(str(category))] for side in pair]
            rows.append([_marked(name, notes, *counts), claim, train, category, *errors, *judged])
    columns = ["variant", *claims.COLUMNS[:3], "first", "second", *claims.COLUMNS[3:]]
    caption = f"{title} First and second are their errors (%). {claims.EXPLANATION} {source}"
    return Table(columns, rows, caption, ["variant", *claims.LEAD])


def variant_claims_table(
    variants: Variants,
    notes: Notes,
    words: Mapping[str, int],
    resamples: int,
    title: str,
    source: str,
) -> Table:
    rows = [
        [_marked(name, notes, *counts), *row]
        for name, counts in variants.items()
        for row in claims.claim_rows(counts, words, resamples)
    ]
    caption = f"{title} {claims.EXPLANATION} {source}"
    return Table(["variant", *claims.COLUMNS], rows, caption, ["variant", *claims.LEAD])


def gain_table(variants: Variants, notes: Notes, resamples: int, title: str, source: str) -> Table:
    rows: list[list[Value]] = []
    for train in dict.fromkeys(train for counts in variants.values() for train, _ in counts):
        for name, counts in variants.items():
            if (train, NN) in counts and (train, ER) in counts:
                gain = difference_interval(counts[train, NN], counts[train, ER], resamples)
                lengths = [notes[name][train, ER][key] for key in ("length_before", "length_after")]
                label = _marked(name, notes, (train, NN), (train, ER))
                for kind in ("All", "W1", "W2"):
                    rows.append(
                        [train, label, kind, *(f[SCORED.index(kind)] for f in gain), *lengths]
                    )
    caption = (
        f"{title} ER's gain over NN in points, with its 95% interval, and the mean length of the "
        f"training tokens' vectors before and after ER. {source}"
    )
    columns = ["train", "variant", "category", "gain", "low", "high", "length", "refined_length"]
    return Table(columns, rows, caption)
