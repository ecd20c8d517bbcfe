"""What adapting to a workbook of 800 words does to the layers that were not corrected.

The French starter annotates turns of Rhapsodie's test file, which it never saw. The treebank's tags
stand in for the corrections, and the other cells stay as the starter filled them.
"""

import measure  # isort: skip

from collections.abc import Iterator

import starter_scores

from lexadapt.api.training import TrainingFiles, trained
from lexadapt.config.loading import defaults
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import Sentence, as_one_sentence
from lexadapt.layers.annotation import annotate
from lexadapt.models.bundle import Bundle

WORDS = 800


def annotated(model: Bundle, sentences: list[Sentence]) -> list[Sentence]:
    return annotate(model.predictor, [as_one_sentence(sentence.forms) for sentence in sentences])


def columns(sentences: list[Sentence]) -> Iterator[list[object]]:
    yield [tag for sentence in sentences for tag in sentence.tags]
    for layer in ("lemma", "feats"):
        yield [value for sentence in sentences for value in sentence.layers[layer]]
    arcs = (zip(x.layers["head"], x.layers["deprel"], strict=True) for x in sentences)
    yield [(head, str(label).split(":")[0]) for pairs in arcs for head, label in pairs]


def errors(model: Bundle, gold: list[Sentence]) -> Iterator[float]:
    for right, guessed in zip(columns(gold), columns(annotated(model, gold)), strict=True):
        yield 100 * sum(a != b for a, b in zip(right, guessed, strict=True)) / len(right)


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    starter = measure.starter("fr")
    layout = defaults().studies["open-french"].layout.model_copy(update={"misc_features": True})
    dev = read_corpus([options.data_dir / name for name in starter_scores.FILES["French"]], layout)
    speech = read_corpus([options.data_dir / "ud/fr_rhapsodie-ud-test.conllu"], layout)
    chosen = [speech[at] for at in choose([sentence.forms for sentence in speech], WORDS, [])]
    workbook = [
        right._replace(layers={name: guess.layers[name] for name in ("lemma", "feats")})
        for right, guess in zip(chosen, annotated(starter, chosen), strict=True)
    ]
    adapted = trained("bilstm", TrainingFiles(workbook, start_from=starter), defaults(), seed=1)
    rows = [
        [name, next(errors(model, chosen)), *errors(model, dev)]
        for name, model in (("starter", starter), ("adapted", adapted))
    ]
    measure.table("harm", "model corrected_words UPOS lemma features LAS", rows, options)
