"""Gold and predicted annotation side by side, a word a row. Every score is counted from this."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from pathlib import Path

from lexadapt.core.outputs import write_lines
from lexadapt.core.privacy import disguised
from lexadapt.corpus.categories import category
from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.layers.layer import Layer

COLUMNS = ("dialog", "sentence", "form", "gold", "predicted", "category")


def side_by_side(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    layers: Iterable[Layer],
    category_of: Callable[[str], str],
) -> dict[str, list[str]]:
    """Returns COLUMNS, and two for each measure of a layer: `gold_lemma` and `predicted_lemma`.

    A cell is empty where the gold is not annotated, or where the word was not found.
    """
    rows = [
        (right.dialog, right.name, form, tag, guess, category_of(form))
        for right, guessed in zip(gold, predicted, strict=True)
        for form, tag, guess in zip(right.forms, right.tags, guessed.tags, strict=True)
    ]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(COLUMNS)}
    for layer in layers:
        first = 0
        for right, guessed in zip(gold, predicted, strict=True):
            end = first + len(right.forms)
            is_compared = layer.name in right.layers and layer.name in guessed.layers
            for name, *sides in layer.measures(right, guessed) if is_compared else ():
                for heading, side in zip((f"gold_{name}", f"predicted_{name}"), sides, strict=True):
                    if heading not in columns:
                        columns[heading] = [""] * count_words(gold)
                    columns[heading][first:end] = [value or "" for value in side]
            first = end
    return columns


def write_predictions(
    path: Path,
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    layers: Iterable[Layer],
    v_task: Container[str],
    v_emb: Container[str],
) -> None:
    category_of = cache(lambda form: category(disguised(form), v_task, v_emb))
    columns = side_by_side(gold, predicted, layers, category_of)
    write_lines(path, map("\t".join, [tuple(columns), *zip(*columns.values(), strict=True)]))
