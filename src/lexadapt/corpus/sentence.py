"""A tagged sentence, and the file in which stages pass sentences on."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, compress
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.outputs import write_lines
from lexadapt.core.words import normalise
from lexadapt.corpus.layer_names import HEAD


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
    # Each column of annotation, such as `lemma`, with None for a word that is not annotated.
    layers: Mapping[str, list[str | None]] = {}
    is_turn: bool = False  # a whole one, which may hold several sentences

    def only(self, kept: Sequence[bool]) -> "Sentence":
        """Returns it without the other words. Heads are numbered anew."""
        layers = {name: list(compress(values, kept)) for name, values in self.layers.items()}
        if HEAD in layers and not all(kept):
            layers[HEAD] = list(compress(_renumbered(self.layers[HEAD], kept), kept))
        forms, tags = list(compress(self.forms, kept)), list(compress(self.tags, kept))
        return self._replace(forms=forms, tags=tags, layers=layers)

    def values(self, layer: str) -> list[str | None]:
        return self.layers.get(layer) or [None] * len(self.forms)


def _renumbered(heads: list[str | None], kept: Sequence[bool]) -> Iterator[str | None]:
    """A word whose head goes hangs from that word's head."""
    numbers = list(accumulate(map(int, kept), initial=0))
    for head in heads:
        for _ in heads:  # a bound, as faulty heads may form a cycle
            if head is None or head == "0" or kept[int(head) - 1]:
                break
            head = heads[int(head) - 1]
        yield None if head is None else str(numbers[int(head)])


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.forms) for sentence in sentences)


def tag_set(sentences: Iterable[Sentence]) -> set[str]:
    return {tag for sentence in sentences for tag in sentence.tags}


def without_tags(sentences: Iterable[Sentence], tags: Collection[str]) -> Iterator[Sentence]:
    """Without the words that bear them."""
    for sentence in sentences:
        if any(kept := [tag not in tags for tag in sentence.tags]):
            yield sentence.only(kept)


def task_vocabulary(sentences: Iterable[Sentence]) -> list[str]:
    """V_task, sorted."""
    return sorted({normalise(form) for sentence in sentences for form in sentence.forms})


def save_sentences(sentences: Iterable[Sentence], path: Path) -> None:
    write_lines(path, (json.dumps(sentence, ensure_ascii=False) for sentence in sentences))


def load_sentences(path: Path) -> list[Sentence]:
    with path.open(encoding="utf-8") as lines:
        return [Sentence(*json.loads(line)) for line in lines]
