"""The tables of an experiment."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import pandas as pd
from pydantic import BaseModel

from lexadapt.evaluation import variants
from lexadapt.evaluation.beside_paper import unseen_table
from lexadapt.evaluation.draws import draws_table
from lexadapt.evaluation.figures import gain_by_length, save_figure
from lexadapt.evaluation.scores import Cell, Counts
from lexadapt.evaluation.writing import write_table
from lexadapt.pipeline.jobs.passed_on import notes_of
from lexadapt.pipeline.jobs.rows import Row, count_training_words, read_rows


class Comparison(BaseModel):
    rows: list[Row]
    variants: list[str]  # of each row
    title: str
    resamples: int
    source: str


class _Results(NamedTuple):
    counts: variants.Variants
    notes: variants.Notes
    title: str


def experiment_table(
    comparison: Comparison,
    predictions: list[Path],
    trained: list[Path],
    tsv: Path,
    latex: Path,
    costs: Sequence[Path] = (),
) -> None:
    counts, notes, title = _read(comparison, predictions, trained, costs)
    make_table = variants.cost_table if costs else variants.variant_table
    write_table(
        make_table(counts, notes, comparison.resamples, title, comparison.source), tsv, latex
    )


def experiment_claims(
    comparison: Comparison,
    predictions: list[Path],
    trained: list[Path],
    sizes: list[str],
    train: list[Path],
    with_errors: bool,
    tsv: Path,
    latex: Path,
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    words = count_training_words(sizes, train)
    make_table = variants.verdict_table if with_errors else variants.variant_claims_table
    table = make_table(counts, notes, words, comparison.resamples, title, comparison.source)
    write_table(table, tsv, latex)


def experiment_systems(
    comparison: Comparison, predictions: list[Path], trained: list[Path], tsv: Path, latex: Path
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    table = variants.system_table(counts, notes, comparison.resamples, title, comparison.source)
    write_table(table, tsv, latex)


def experiment_means(
    comparison: Comparison, predictions: list[Path], trained: list[Path], tsv: Path, latex: Path
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    write_table(variants.mean_table(counts, notes, title, comparison.source), tsv, latex)


def experiment_unseen(
    comparison: Comparison, predictions: list[Path], trained: list[Path], tsv: Path, latex: Path
) -> None:
    counts, _, title = _read(comparison, predictions, trained)
    write_table(unseen_table(counts, comparison.resamples, title, comparison.source), tsv, latex)


def experiment_layers(
    comparison: Comparison, predictions: list[Path], trained: list[Path], tsv: Path, latex: Path
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    layers: dict[str, dict[str, dict[Cell, Counts]]] = defaultdict(lambda: defaultdict(dict))
    rows = read_rows(comparison.rows, predictions)
    for variant, (cell, frames) in zip(comparison.variants, rows, strict=True):
        for name in (name[len("gold_") :] for name in frames[0] if name.startswith("gold_")):
            layers[name][variant][cell] = Counts.of([_of_layer(frame, name) for frame in frames])
    table = variants.layer_table(
        {"tag": counts, **layers}, notes, comparison.resamples, title, comparison.source
    )
    write_table(table, tsv, latex)


def _of_layer(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    layer = frame.assign(gold=frame[f"gold_{name}"], predicted=frame[f"predicted_{name}"])
    return layer[layer["gold"] != ""]


def experiment_across(
    comparison: Comparison, predictions: list[Path], trained: list[Path], tsv: Path, latex: Path
) -> None:
    counts, _, title = _read(comparison, predictions, trained)
    table = draws_table(list(counts.values()), comparison.resamples, title, comparison.source)
    write_table(table, tsv, latex)


def experiment_gains(
    comparison: Comparison,
    predictions: list[Path],
    trained: list[Path],
    study: str,
    tsv: Path,
    latex: Path,
    png: Path,
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    table = variants.gain_table(counts, notes, comparison.resamples, title, comparison.source)
    write_table(table, tsv, latex)
    save_figure(gain_by_length(table, study), png)


def _read(
    comparison: Comparison, predictions: list[Path], trained: list[Path], costs: Sequence[Path] = ()
) -> _Results:
    counts: dict[str, dict[Cell, Counts]] = defaultdict(dict)
    notes: dict[str, dict[Cell, dict[str, float]]] = defaultdict(dict)
    for position, (cell, frames) in enumerate(read_rows(comparison.rows, predictions)):
        variant = comparison.variants[position]
        counts[variant][cell] = Counts.of(frames)
        # A shared run may have more seeds than this row uses.
        seeds = list(notes_of(trained[position]).values())[: len(frames)]
        notes[variant][cell] = {key: mean(seed[key] for seed in seeds) for key in seeds[0]}
        if costs:
            notes[variant][cell] |= json.loads(costs[position].read_text())
    title = comparison.title
    for variant, by_cell in notes.items():
        if perplexity := next(iter(by_cell.values())).get("perplexity"):
            title += (
                f" The language model of {variant} has a held-out perplexity of {perplexity:.0f}."
            )
    if any(noted["collapsed"] for by_cell in notes.values() for noted in by_cell.values()):
        title += f" {variants.COLLAPSE_EXPLAINED}"
    return _Results(counts, notes, title)
