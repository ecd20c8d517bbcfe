"""The rows of a table, as the planner describes them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lexadapt.corpus.sentence import Sentence, count_words, load_sentences
from lexadapt.evaluation.scores import Predictions, read_frame


class Row(NamedTuple):
    size: str
    label: str
    partition: Path
    seeds: list[Path]  # the folder of each


def frames_of(rows: Iterable[Row]) -> Predictions:
    return {
        (row.size, row.label): [
            read_frame(folder / f"seed{n}.tsv") for n, folder in enumerate(row.seeds, 1)
        ]
        for row in rows
    }


def partitions_of(rows: Iterable[Row]) -> dict[str, list[Sentence]]:
    folders = {row.size: row.partition for row in rows}
    return {size: load_sentences(folder / "train.jsonl") for size, folder in folders.items()}


def words_of(rows: Iterable[Row]) -> dict[str, int]:
    return {size: count_words(sentences) for size, sentences in partitions_of(rows).items()}
