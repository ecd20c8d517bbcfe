"""`nlp.add_pipe("lexadapt", config={"model": PATH})`. spaCy finds this by its entry point."""

import tempfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

import lexadapt
from lexadapt.corpus.tags import UPOS

if TYPE_CHECKING:
    from lexadapt import Model, Word

_FILE = "tagger.model"


@Language.factory("lexadapt", assigns=["token.tag", "token.pos", "token._.confidence"])
def make_component(nlp: Language, name: str, model: str) -> "Component":
    return Component(model)


class Component:
    def __init__(self, path: str) -> None:
        _add_extension()
        self._path = path
        self._loaded: Model | None = None
        # A saved pipeline still names the first path, but brings the model itself: see `from_disk`.
        with suppress(lexadapt.LexadaptError):
            self._loaded = lexadapt.load(path)

    @property
    def model(self) -> "Model":
        self._loaded = self._loaded or lexadapt.load(self._path)
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        _add_extension()  # a spawned process has this object, but never made it
        for batch in minibatch(docs, batch_size):
            spans = [span for doc in batch for span in _sentences(doc)]
            tagged = self.model._tag_texts([span.text for span in spans])
            for span, words in zip(spans, tagged, strict=True):
                _set_tags(span, words)
            yield from batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.model.save(Path(path, _FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if Path(path, _FILE).exists():  # a pipeline may hold no more than the model's path
            self._loaded = lexadapt.load(Path(path, _FILE))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            return Path(folder, _FILE).read_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, _FILE).write_bytes(content)
            return self.from_disk(folder)


def _add_extension() -> None:
    if not Token.has_extension("confidence"):
        Token.set_extension("confidence", default=None)


def _sentences(doc: Doc) -> Iterable[Span]:
    return doc.sents if doc.has_annotation("SENT_START") else [doc[:]]


def _set_tags(span: Span, words: "list[Word]") -> None:
    """The model cuts the text as it was trained to. A token takes the tag of its first word."""
    ends = [word.end for word in words]
    for token in span:
        start = token.idx - span.start_char
        at = bisect_right(ends, start)
        if at < len(words) and words[at].start < start + len(token) and not token.is_space:
            token.tag_, token._.confidence = words[at].tag, words[at].confidence
            if words[at].tag in UPOS:
                token.pos_ = words[at].tag
