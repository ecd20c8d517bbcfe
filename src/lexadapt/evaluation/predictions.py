"""The prediction files: a test word a line, in corpus order."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from lexadapt.core.files import write_lines
from lexadapt.corpus.categories import category
from lexadapt.corpus.sentence import Sentence
from lexadapt.taggers.run import Predictor

COLUMNS = ("dialog", "sentence", "form", "gold", "predicted", "category")


def predict_rows(
    predictor: Predictor, sentences: Sequence[Sentence], v_emb: Container[str]
) -> Iterator[tuple[str, ...]]:
    tagged = predictor.tag([sentence.forms for sentence in sentences])
    for sentence, tags in zip(sentences, tagged.tags, strict=True):
        for form, gold, predicted in zip(sentence.forms, sentence.tags, tags, strict=True):
            kind = category(form, predictor.v_task, v_emb)
            yield sentence.dialog, sentence.name, form, gold, predicted, kind


def write_predictions(
    path: Path, predictor: Predictor, sentences: Sequence[Sentence], v_emb: Container[str]
) -> None:
    write_lines(path, map("\t".join, [COLUMNS, *predict_rows(predictor, sentences, v_emb)]))
