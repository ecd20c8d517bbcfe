"""The tables of an experiment: the same systems under several variants."""

import math
from collections.abc import Mapping

from lexadapt.evaluation import claims
from lexadapt.evaluation.bootstrap import difference_interval
from lexadapt.evaluation.scores import SCORED, Cell, Counts
from lexadapt.evaluation.table import Table, Value
from lexadapt.taggers.systems import SYSTEMS

Variants = Mapping[str, Mapping[Cell, Counts]]


def variant_table(variants: Variants, resamples: int, title: str, source: str) -> Table:
    first, baseline = next(iter(variants.items()))
    rows: list[list[Value]] = []
    for cell in baseline:
        for name, counts in variants.items():
            difference = difference_interval(counts[cell], baseline[cell], resamples)
            against = [math.nan if name == first else figure[0] for figure in difference]
            rows.append([cell[0], SYSTEMS[cell[1]].label, name, *counts[cell].mean(), *against])
    caption = (
        f"{title} POS error (%), and the difference on all words from the row {first}, with its "
        f"95% interval. {source}"
    )
    return Table(["train", "model", "variant", *SCORED, "delta", "low", "high"], rows, caption)


def variant_claims_table(variants: Variants, resamples: int, title: str, source: str) -> Table:
    rows = [
        [name, *row]
        for name, counts in variants.items()
        for row in claims.claim_rows(counts, resamples)
    ]
    return Table(["variant", *claims.COLUMNS], rows, f"{title} {claims.EXPLANATION} {source}")
