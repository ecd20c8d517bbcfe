"""What is compared to score a layer: its values or, for a parse, its heads and its arcs."""

from collections.abc import Iterator, Mapping, Sequence

from lexadapt.corpus.layer_names import DEPREL, HEAD, Values
from lexadapt.corpus.sentence import Sentence

# Each layer's value for each gold word; None where the word was cut differently.
Predicted = Mapping[str, Sequence[str | None]]


def measures(
    gold: Sentence, predicted: Predicted
) -> Iterator[tuple[str, Sequence[str | None], Sequence[str | None]]]:
    """Yields each one's name, with the right values and the guesses."""
    has_parse = {HEAD, DEPREL} <= gold.layers.keys() & predicted.keys()
    for name, values in gold.layers.items():
        if name in predicted and name != HEAD and not (has_parse and name == DEPREL):
            yield name, values, predicted[name]
    if has_parse:
        yield "uas", gold.layers[HEAD], predicted[HEAD]
        yield "las", _arcs(gold.layers), _arcs(predicted)


def _arcs(layers: Predicted) -> list[str | None]:
    """UD's scorer ignores a relation's subtype."""
    pairs = zip(layers[HEAD], layers[DEPREL], strict=True)
    return [head and relation and f"{head} {relation.split(':')[0]}" for head, relation in pairs]


def layer_columns(gold: Sequence[Sentence], guessed: Sequence[Values]) -> dict[str, list[str]]:
    """Returns `gold_lemma`, `predicted_lemma` and so on. They are empty where the gold is."""
    columns: dict[str, list[str]] = {}
    words, start = sum(len(sentence.forms) for sentence in gold), 0
    for sentence, values in zip(gold, guessed, strict=True):
        predicted = {name: list(map(str, own)) for name, own in values.items()}
        for name, *sides in measures(sentence, predicted):
            for heading, side in zip((f"gold_{name}", f"predicted_{name}"), sides, strict=True):
                if heading not in columns:
                    columns[heading] = [""] * words
                columns[heading][start : start + len(side)] = [value or "" for value in side]
        start += len(sentence.forms)
    return columns
