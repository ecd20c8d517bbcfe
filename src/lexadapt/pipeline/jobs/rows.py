"""The rows of a table, from the flat lists of files that a rule gives."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.paper.scores.counts import Cell, read_frame
from lexadapt.pipeline.jobs.passed_on import training_set


class RowLayout(NamedTuple):
    size: str
    label: str
    seeds: int


def read_rows(
    rows: list[RowLayout], files: Iterable[Path]
) -> Iterator[tuple[Cell, list[pd.DataFrame]]]:
    """Yields each row's size and label, and its predictions for each seed."""
    frames = map(read_frame, files)
    for row in rows:
        yield (row.size, row.label), list(islice(frames, row.seeds))


def read_training_sets(rows: list[RowLayout], files: list[Path]) -> dict[str, list[Sentence]]:
    """Takes a file for each size of these rows."""
    sizes = dict.fromkeys(row.size for row in rows)
    return dict(zip(sizes, map(training_set, files), strict=True))


def count_training_words(rows: list[RowLayout], files: list[Path]) -> dict[str, int]:
    return {size: count_words(train) for size, train in read_training_sets(rows, files).items()}
