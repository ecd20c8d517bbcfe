"""A study's tables, from the prediction files."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from lexadapt.corpus.sentence import count_words
from lexadapt.paper.scores.bootstrap import error_interval
from lexadapt.paper.scores.counts import count, read_frame
from lexadapt.paper.tables import analysis, results
from lexadapt.paper.tables.beside_paper import beside_paper_table
from lexadapt.paper.tables.claims import claims_table
from lexadapt.paper.tables.look_up import look_up_table
from lexadapt.paper.tables.table import Table
from lexadapt.paper.tables.writing import write_table
from lexadapt.pipeline.jobs.rows import RowLayout, read_rows, read_training_sets


def error_tables(
    rows: list[RowLayout],
    predictions: list[Path],
    train: list[Path],
    resamples: int,
    source: str,
    tsv: list[Path],
    latex: list[Path],
    pages: list[Path],
    baseline_rows: list[RowLayout],
    baseline: Sequence[Path] = (),
) -> None:
    frames, partitions = dict(read_rows(rows, predictions)), read_training_sets(rows, train)
    counts, crf_counts = count(frames), count(dict(read_rows(baseline_rows, baseline)))
    words = {size: count_words(sentences) for size, sentences in partitions.items()}
    estimates = {cell: error_interval(counts[cell], resamples) for cell in counts}
    tables: dict[str, Callable[[], Table]] = {
        "table2": lambda: results.word_table(partitions, counts, source),
        "uncertainty": lambda: results.uncertainty_table(counts, estimates, source),
        "differences": lambda: results.difference_table(counts, crf_counts, resamples, source),
        "distinct_words": lambda: results.distinct_word_table(counts, source),
        "claims": lambda: claims_table(counts, words, resamples, source),
        "beside_paper": lambda: beside_paper_table(counts, words, source),
        "look_up": lambda: look_up_table(partitions, frames, source),
        "confusions": lambda: analysis.confusion_table(frames, source),
    }
    for name in results.LAYOUTS:
        tables[name] = partial(results.error_table, name, counts, source)
        tables[f"{name}_pm"] = partial(results.margin_table, name, counts, estimates, source)
    for files in zip(tsv, latex, pages, strict=True):
        write_table(tables.pop(files[0].stem)(), *files)
    for name in tables:  # it would be empty now, but an earlier run may have written it
        for file in (tsv[0], latex[0], pages[0]):
            file.with_stem(name).unlink(missing_ok=True)


def table_of_test(
    rows: list[RowLayout],
    predictions: list[Path],
    test_sizes: Path,
    test: str,
    position: int,
    source: str,
    tsv: Path,
    latex: Path,
    page: Path,
) -> None:
    """The test set is its entries end to end, and `test_sizes` holds their words."""
    words = json.loads(test_sizes.read_text())
    start = sum(words[:position])
    frames = {
        cell: [frame[start : start + words[position]] for frame in seeds]
        for cell, seeds in read_rows(rows, predictions)
    }
    write_table(
        results.error_table("table5", count(frames), f"Only {test}. {source}"), tsv, latex, page
    )


def aer_examples(
    rows: list[RowLayout], predictions: list[Path], source: str, tsv: Path, latex: Path, page: Path
) -> None:
    write_table(analysis.aer_table(dict(read_rows(rows, predictions)), source), tsv, latex, page)


def check_table2(table2: Path, source: str, tsv: Path, latex: Path, page: Path) -> None:
    frame = read_frame(table2)
    ours = Table(list(frame.columns), frame.to_numpy().tolist(), "")
    write_table(results.check_word_table(ours, source), tsv, latex, page)
