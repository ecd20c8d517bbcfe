"""The gold and the predicted values of further layers, as columns beside those of the tag."""

from collections.abc import Iterable, Sequence

from lexadapt.corpus.sentence import Sentence, as_one_sentence, count_words
from lexadapt.layers.annotation import annotate
from lexadapt.layers.annotator import Annotator
from lexadapt.layers.choice import with_true_layers
from lexadapt.layers.layer import Layer
from lexadapt.paper.scores.predictions import Columns


def measure_columns(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], layers: Iterable[Layer]
) -> Columns:
    """Returns two columns for each measure of a layer, such as `gold_lemma` and `predicted_lemma`.

    A cell is empty where the gold is not annotated, or where the word was not found.
    """
    columns: Columns = {}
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


def predict_layers(model: Annotator, gold: Sequence[Sentence]) -> tuple[list[list[str]], Columns]:
    """Annotates the gold's words, and returns the tags and the further columns."""
    predicted = annotate(model, [as_one_sentence(sentence.forms) for sentence in gold])
    columns = measure_columns(with_true_layers(gold), predicted, model.layers.values())
    return [sentence.tags for sentence in predicted], columns
