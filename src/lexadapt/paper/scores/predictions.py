"""Gold and predicted tags side by side, a word a row. Every score is counted from this."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from lexadapt.corpus.sentence import Sentence
from lexadapt.io.outputs import write_lines

COLUMNS = ("dialog", "sentence", "form", "gold", "predicted", "category")
Columns = dict[str, list[str]]


def side_by_side(
    gold: Sequence[Sentence], predicted: Sequence[list[str]], category_of: Callable[[str], str]
) -> Columns:
    rows = [
        (right.dialog, right.name, form, tag, guess, category_of(form))
        for right, guesses in zip(gold, predicted, strict=True)
        for form, tag, guess in zip(right.forms, right.tags, guesses, strict=True)
    ]
    return {name: [row[at] for row in rows] for at, name in enumerate(COLUMNS)}


def write_predictions(path: Path, columns: Mapping[str, list[str]]) -> None:
    write_lines(path, map("\t".join, [tuple(columns), *zip(*columns.values(), strict=True)]))
