"""The prediction files: a test word a line, in corpus order."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from lexadapt.core.outputs import write_lines
from lexadapt.core.privacy import disguised
from lexadapt.corpus.categories import category
from lexadapt.corpus.sentence import Sentence

COLUMNS = ("dialog", "sentence", "form", "gold", "predicted", "category")


def write_predictions(
    path: Path,
    sentences: Sequence[Sentence],
    predicted: Iterable[str],
    v_task: Container[str],
    v_emb: Container[str],
    more_columns: Mapping[str, Sequence[str]] = {},
) -> None:
    kind = cache(lambda form: category(disguised(form), v_task, v_emb))
    words = (
        (s.dialog, s.name, *pair) for s in sentences for pair in zip(s.forms, s.tags, strict=True)
    )
    rows = [(*word, tag, kind(word[2])) for word, tag in zip(words, predicted, strict=True)]
    whole = [(*row, *more) for row, *more in zip(rows, *more_columns.values(), strict=True)]
    write_lines(path, map("\t".join, [(*COLUMNS, *more_columns), *whole]))
