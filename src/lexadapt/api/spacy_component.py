"""`nlp.add_pipe("lexadapt", config={"model": PATH})`. spaCy finds this by its entry point."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, MorphAnalysis, Span, Token
from spacy.util import minibatch
from spacy.vocab import Vocab

import lexadapt
from lexadapt.corpus.layer_names import (
    DEPREL,
    DISFLUENCY,
    FEATS,
    FLUENT,
    HEAD,
    LEMMA,
    REPARANDUM,
    SENTENCES,
)
from lexadapt.corpus.tags import NO_TAG, UPOS

if TYPE_CHECKING:
    from lexadapt import Model

_FILE = "tagger.model"
_WITHIN_A_CHUNK = {"det", "det:predet", "det:poss", "amod", "nummod", "compound", "nmod:poss"}
_WITHIN_A_CHUNK |= {"flat", "flat:name", "nmod:desc", "goeswith"}


@Language.factory("lexadapt", assigns=["token.tag", "token.pos", "token._.confidence"])
def make_component(nlp: Language, name: str, model: str) -> "Component":
    return Component(model, nlp.vocab)


class Component:
    def __init__(self, path: str, vocab: Vocab) -> None:
        _add_extension()
        self._path, self._vocab = path, vocab
        self._loaded: Model | None = None
        # A saved pipeline still names the first path, but brings the model itself: see `from_disk`.
        with suppress(lexadapt.LexadaptError):
            self._load(Path(path))

    def _load(self, path: Path) -> "Model":
        self._loaded = lexadapt.load(path)
        if HEAD in self._loaded.layers:  # a language's own rule knows only spaCy's relations
            self._vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]
        return self._loaded

    @property
    def _model(self) -> "Model":
        # spaCy looks into any component's `model`, even before it has called `from_disk`.
        return self._loaded or self._load(Path(self._path))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        _add_extension()  # a spawned process has this object, but never made it
        for batch in minibatch(docs, batch_size):
            spans = [span for doc in batch for span in _sentences(doc)]
            may_split = [not span.doc.has_annotation("SENT_START") for span in spans]
            turns = self._model._annotate_texts([span.text for span in spans], may_split)
            for number, turn in turns:
                _annotate(spans[number], turn)
            for span in spans if HEAD in self._model.layers else ():
                _attach_the_rest(span)
                span.doc.noun_chunks_iterator = noun_chunks  # type: ignore[attr-defined]
            yield from batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._model.save(Path(path, _FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if Path(path, _FILE).exists():  # a pipeline may hold no more than the model's path
            self._load(Path(path, _FILE))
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
    for name in ("confidence", DISFLUENCY):
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)


def noun_chunks(words: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Yields each noun with its determiners, adjectives, possessors and compounds, in UD."""
    label, end = words.doc.vocab.strings.add("NP"), 0
    for noun in words:
        if noun.pos_ in ("NOUN", "PROPN", "PRON") and not _is_within_a_chunk(noun):
            below = (
                x for child in noun.lefts if child.dep_ in _WITHIN_A_CHUNK for x in child.subtree
            )
            left = [x.i for x in below if x._.disfluency in (None, FLUENT) and not x.is_punct]
            last = noun
            for child in noun.rights:
                if child.dep_ in _WITHIN_A_CHUNK and child.left_edge.i == last.i + 1:
                    last = child
            if noun.i >= end:
                yield max(end, min([*left, noun.i])), (end := last.i + 1), label


def _is_within_a_chunk(token: Token) -> bool:
    """A first attempt makes no chunk either."""
    is_part = token.dep_ in _WITHIN_A_CHUNK and token.head.pos_ in ("NOUN", "PROPN", "PRON", "ADJ")
    return is_part or token.dep_ in (REPARANDUM, "fixed", "goeswith", "expl")


def _sentences(doc: Doc) -> Iterable[Span]:
    return doc.sents if doc.has_annotation("SENT_START") else [doc[:]]


def _annotate(span: Span, turn: dict[str, list[Any]]) -> None:
    """The model cuts the text as it was trained to. A token takes after its first word."""
    tokens = [_tokens_at(span, *offsets) for offsets in turn["offsets"]]
    for word in reversed(range(len(tokens))):
        for token in tokens[word]:
            token.tag_, token._.confidence = turn["tags"][word], turn["confidences"][word]
            if (universal := turn.get("upos", turn["tags"])[word]) in UPOS:
                token.pos_ = universal
            if DISFLUENCY in turn:
                token._.disfluency = turn[DISFLUENCY][word]
            if LEMMA in turn:
                token.lemma_ = turn[LEMMA][word]
            if FEATS in turn:
                token.morph = MorphAnalysis(span.vocab, turn[FEATS][word].strip(NO_TAG))
    if HEAD in turn:
        _set_parse(tokens, turn[HEAD], turn[DEPREL])
    elif SENTENCES in turn and not span.doc.has_annotation("DEP"):
        for word in reversed(range(len(tokens))):
            tokens[word][0].is_sent_start = turn[SENTENCES][word] or tokens[word][0].i == 0


def _tokens_at(span: Span, start: int, end: int) -> list[Token]:
    found = span.doc.char_span(
        span.start_char + start, span.start_char + end, alignment_mode="expand"
    )
    return [token for token in found or () if not token.is_space]


def _set_parse(tokens: list[list[Token]], heads: list[int], relations: list[str]) -> None:
    """A token of several words hangs where the highest of them does, so no cycle can arise."""
    attached = set()
    for word in _from_the_top(heads):
        first = tokens[word][0]
        for token in (token for token in tokens[word] if token.i not in attached):
            attached.add(token.i)
            if token != first:
                token.head, token.dep_ = first, "goeswith"
            elif heads[word]:
                token.head, token.dep_ = tokens[heads[word] - 1][0], relations[word]
            else:
                token.head, token.dep_ = token, "ROOT"


def _attach_the_rest(span: Span) -> None:
    """A mark that is no word, or a space, would otherwise be a sentence alone."""
    neighbour = next((token for token in span if token.dep_), None)
    for token in span if neighbour else ():
        if token.dep_:
            neighbour = token
        elif neighbour:
            token.head, token.dep_ = neighbour, "dep"


def _from_the_top(heads: list[int]) -> list[int]:
    """Returns the words, from 0, each after its head."""
    below = defaultdict(list)
    for word, head in enumerate(heads):
        below[head - 1].append(word)
    words = below[-1]
    for word in words:  # which grows
        words += below[word]
    return words
