"""A sentence with its annotation, and the file in which jobs pass sentences on."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, compress, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from lexadapt.corpus.layer_names import HEAD, SENTENCES
from lexadapt.io.outputs import write_lines
from lexadapt.text.words import is_punctuation, normalise

# A value for each word, by layer, with None where it is not known. A head is the number of a word,
# from 1, and 0 for a root. SENTENCES is True where a sentence starts. All other values are strings.
Layers = Mapping[str, list[Any]]


class Sentence(NamedTuple):
    """A sentence or a whole turn, as a corpus annotates it or as a model does."""

    dialog: str
    name: str
    forms: list[str]
    tags: list[str]  # empty until it is tagged
    # Each multiword token as [surface, *words], such as ["du", "de", "le"].
    contractions: Sequence[Sequence[str]] = ()
    dropped: Sequence[Sequence[str]] = ()  # each word of `drop_tags`, as [form, tag]
    column: int | None = None  # of CoNLL-U, from 1, that the tags stood in or are headed as
    recording: str = ""  # the transcript that a workbook's turn was chosen from
    layers: Mapping[str, list[Any]] = {}  # see `Layers`
    is_turn: bool = False  # a whole turn, which may hold several sentences
    turn: str = ""  # the same in consecutive sentences of one turn; empty if that is not known
    # Each run of text between spaces as [text, *words]. Empty if spaces part all the words.
    spelling: Sequence[Sequence[str]] = ()
    confidences: Sequence[float] = ()  # a model's, in each tag

    def values(self, layer: str) -> list[Any]:
        return self.layers.get(layer) or [None] * len(self.forms)

    def with_layers(self, layers: Layers) -> "Sentence":
        return self._replace(layers={**self.layers, **layers})

    def with_word(self, at: int, form: str, tag: str, values: Mapping[str, Any]) -> "Sentence":
        """Returns the sentence with another word at this place. Layers not in `values` stay."""

        def replaced(column: list[Any], value: Any) -> list[Any]:
            return [*column[:at], value, *column[at + 1 :]]

        layers = {
            n: replaced(column, values.get(n, column[at])) for n, column in self.layers.items()
        }
        forms, tags = replaced(self.forms, form), replaced(self.tags, tag)
        return self._replace(forms=forms, tags=tags, layers=layers)

    def without_layer(self, layer: str) -> "Sentence":
        return self._replace(layers={n: values for n, values in self.layers.items() if n != layer})

    def only(self, kept: Sequence[bool]) -> "Sentence":
        """Returns the sentence without the other words. Heads are numbered anew."""
        layers = {name: list(compress(values, kept)) for name, values in self.layers.items()}
        if HEAD in layers and not all(kept):
            layers[HEAD] = list(compress(_renumbered(self.layers[HEAD], kept), kept))
        forms, tags = list(compress(self.forms, kept)), list(compress(self.tags, kept))
        return self._replace(forms=forms, tags=tags, layers=layers)

    def without_punctuation(self) -> "Sentence":
        return self.only([not is_punctuation(form) for form in self.forms])

    def part(self, first: int, end: int) -> "Sentence":
        """Returns the words from `first` to before `end`. A head outside them is not known."""
        if (first, end) == (0, len(self.forms)):
            return self
        layers = {name: values[first:end] for name, values in self.layers.items()}
        if HEAD in layers:
            numbers = {0: 0} | {head: head - first for head in range(first + 1, end + 1)}
            layers[HEAD] = list(map(numbers.get, layers[HEAD]))
        return self._replace(
            forms=self.forms[first:end],
            tags=self.tags[first:end],
            layers=layers,
            confidences=self.confidences[first:end],
        )

    def sentence_edges(self) -> list[int]:
        """Returns the first word of each sentence of a turn, and then the turn's length."""
        is_start = self.layers.get(SENTENCES, ())
        return [0, *(at for at, starts in enumerate(is_start) if starts and at), len(self.forms)]

    def sentences(self) -> list["Sentence"]:
        """Returns the sentences of a turn."""
        return [self.part(first, end) for first, end in pairwise(self.sentence_edges())]


def untagged(forms: Iterable[str], layers: Layers | None = None) -> Sentence:
    return Sentence("", "", list(forms), [], layers=layers or {})


def as_one_sentence(forms: Sequence[str]) -> Sentence:
    """Returns untagged words among which a model may not start another sentence."""
    return untagged(forms, {SENTENCES: [at == 0 for at in range(len(forms))]})


def joined(parts: Sequence[Sentence]) -> Sentence:
    """Returns consecutive sentences as one turn, within which the heads are then counted."""
    if len(parts) == 1:
        return parts[0]
    names = dict.fromkeys(name for part in parts for name in part.layers)
    layers = {name: [value for part in parts for value in part.values(name)] for name in names}
    if HEAD in layers:
        offsets = accumulate((len(part.forms) for part in parts), initial=0)
        layers[HEAD] = [
            head + offset if head else head
            for part, offset in zip(parts, offsets, strict=False)
            for head in part.values(HEAD)
        ]
    return parts[0]._replace(
        forms=list(chain.from_iterable(part.forms for part in parts)),
        tags=list(chain.from_iterable(part.tags for part in parts)),
        layers=layers,
        confidences=tuple(chain.from_iterable(part.confidences for part in parts)),
    )


def _renumbered(heads: list[int | None], kept: Sequence[bool]) -> Iterator[int | None]:
    """A word whose head goes hangs from that word's head."""
    numbers = list(accumulate(map(int, kept), initial=0))
    for head in heads:
        for _ in heads:  # a bound, as faulty heads may form a cycle
            if not head or kept[head - 1]:
                break
            head = heads[head - 1]
        yield None if head is None else numbers[head]


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.forms) for sentence in sentences)


def tag_set(sentences: Iterable[Sentence]) -> set[str]:
    return {tag for sentence in sentences for tag in sentence.tags}


def without_tags(sentences: Iterable[Sentence], tags: Collection[str]) -> Iterator[Sentence]:
    """Yields the sentences without the words that bear these tags."""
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


def by_dialog(sentences: Iterable[Sentence]) -> list[list[Sentence]]:
    """The dialogs in order of first appearance."""
    dialogs: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        dialogs.setdefault(sentence.dialog, []).append(sentence)
    return list(dialogs.values())


def head(sentences: Iterable[Sentence], words: int) -> list[Sentence]:
    """The first `words` words, up to the end of the sentence."""
    taken = []
    for sentence in sentences:
        if words <= 0:
            break
        taken.append(sentence)
        words -= len(sentence.forms)
    return taken
