"""The tables of an experiment."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from pydantic import BaseModel

from lexadapt.paper.scores.counts import Cell, Counts, measures_of, of_measure
from lexadapt.paper.tables import variants
from lexadapt.paper.tables.beside_paper import unseen_table
from lexadapt.paper.tables.draws import draws_table
from lexadapt.paper.tables.figures import gain_by_length, save_figure
from lexadapt.paper.tables.writing import write_table
from lexadapt.pipeline.jobs.passed_on import notes_of
from lexadapt.pipeline.jobs.rows import RowLayout, count_training_words, read_rows


class Comparison(BaseModel):
    shows: str
    rows: list[RowLayout]
    variants: list[str]  # of each row
    title: str
    source: str


class _Results(NamedTuple):
    counts: variants.Variants
    notes: variants.Notes
    title: str


def experiment_table(
    comparison: Comparison,
    resamples: int,
    predictions: list[Path],
    trained: list[Path],
    train: list[Path],
    tsv: Path,
    latex: Path,
    costs: Sequence[Path] = (),
) -> None:
    counts, notes, title = _read(comparison, predictions, trained, costs)
    caption = title, comparison.source
    if comparison.shows == "layers":
        layers = {"tag": counts, **_count_layers(comparison, predictions)}
        table = variants.layer_table(layers, notes, resamples, *caption)
    elif comparison.shows == "verdicts":
        words = count_training_words(comparison.rows, train)
        table = variants.verdict_table(counts, notes, words, resamples, *caption)
    elif comparison.shows == "systems":
        table = variants.system_table(counts, notes, resamples, *caption)
    elif comparison.shows == "means":
        table = variants.mean_table(counts, notes, *caption)
    elif comparison.shows == "unseen":
        table = unseen_table(counts, resamples, *caption)
    elif costs:
        table = variants.cost_table(counts, notes, resamples, *caption)
    else:
        table = variants.variant_table(counts, notes, resamples, *caption)
    write_table(table, tsv, latex)


def experiment_claims(
    comparison: Comparison,
    resamples: int,
    predictions: list[Path],
    trained: list[Path],
    train: list[Path],
    tsv: Path,
    latex: Path,
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    words = count_training_words(comparison.rows, train)
    table = variants.variant_claims_table(counts, notes, words, resamples, title, comparison.source)
    write_table(table, tsv, latex)


def _count_layers(
    comparison: Comparison, predictions: list[Path]
) -> Mapping[str, variants.Variants]:
    layers: dict[str, dict[str, dict[Cell, Counts]]] = defaultdict(lambda: defaultdict(dict))
    rows = read_rows(comparison.rows, predictions)
    for variant, (cell, frames) in zip(comparison.variants, rows, strict=True):
        for name in measures_of(frames[0]):
            layers[name][variant][cell] = Counts.of([of_measure(frame, name) for frame in frames])
    return layers


def experiment_across(
    comparison: Comparison,
    resamples: int,
    predictions: list[Path],
    trained: list[Path],
    tsv: Path,
    latex: Path,
) -> None:
    counts, _, title = _read(comparison, predictions, trained)
    table = draws_table(list(counts.values()), resamples, title, comparison.source)
    write_table(table, tsv, latex)


def experiment_gains(
    comparison: Comparison,
    resamples: int,
    predictions: list[Path],
    trained: list[Path],
    study: str,
    tsv: Path,
    latex: Path,
    png: Path,
    pdf: Path,
) -> None:
    counts, notes, title = _read(comparison, predictions, trained)
    table = variants.gain_table(counts, notes, resamples, title, comparison.source)
    write_table(table, tsv, latex)
    save_figure(gain_by_length(table, study), png, pdf)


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
