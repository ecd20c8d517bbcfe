"""The tables of an experiment."""

import json
from pathlib import Path

from lexadapt.evaluation.scores import count, read_predictions
from lexadapt.evaluation.table import write_tables
from lexadapt.evaluation.variants import variant_claims_table, variant_table


def tabulate(
    notes: list[Path],
    tables: list[Path],
    files: dict[str, list[Path]],
    name: str,
    title: str,
    resamples: int,
    source: str,
) -> None:
    """`files` holds each variant's prediction files."""
    variants = {variant: count(read_predictions(paths)) for variant, paths in files.items()}
    for variant, note in zip(variants, notes, strict=True):
        if perplexity := json.loads(note.read_text())["perplexity"]:
            title += (
                f" The language model of {variant} has a held-out perplexity of {perplexity:.0f}."
            )
    made = {
        name: variant_table(variants, resamples, title, source),
        f"{name}_claims": variant_claims_table(variants, resamples, title, source),
    }
    write_tables(made, tables)
