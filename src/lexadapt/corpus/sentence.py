"""A tagged sentence, and the file in which stages pass sentences on."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.outputs import write_lines
from lexadapt.core.words import normalise


class Sentence(NamedTuple):
    dialog: str
    name: str
    forms: list[str]
    tags: list[str]
    # Each multiword token as [surface, *words], such as ["du", "de", "le"].
    contractions: list[list[str]]
    dropped: Sequence[Sequence[str]] = ()  # each word of `drop_tags`, as [form, tag]
    column: int | None = None  # of CoNLL-U, from 1, that the tags stood in or are headed as
    recording: str = ""  # the transcript that a workbook's turn was chosen from


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.forms) for sentence in sentences)


def tag_set(sentences: Iterable[Sentence]) -> set[str]:
    return {tag for sentence in sentences for tag in sentence.tags}


def without_tags(sentences: Iterable[Sentence], tags: Collection[str]) -> Iterator[Sentence]:
    """Without the words that bear them."""
    for sentence in sentences:
        if kept := [i for i, tag in enumerate(sentence.tags) if tag not in tags]:
            forms, own = [sentence.forms[i] for i in kept], [sentence.tags[i] for i in kept]
            yield sentence._replace(forms=forms, tags=own)


def task_vocabulary(sentences: Iterable[Sentence]) -> list[str]:
    """V_task, sorted."""
    return sorted({normalise(form) for sentence in sentences for form in sentence.forms})


def save_sentences(sentences: Iterable[Sentence], path: Path) -> None:
    write_lines(path, (json.dumps(sentence, ensure_ascii=False) for sentence in sentences))


def load_sentences(path: Path) -> list[Sentence]:
    with path.open(encoding="utf-8") as lines:
        return [Sentence(*json.loads(line)) for line in lines]
