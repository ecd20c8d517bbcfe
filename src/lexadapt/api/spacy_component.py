"""`nlp.add_pipe("lexadapt", config={"model": PATH})`. spaCy finds this by its entry point."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import lexadapt
from lexadapt.corpus.tags import UPOS

if TYPE_CHECKING:
    from lexadapt import Model


@Language.factory("lexadapt", assigns=["token.tag", "token.pos", "token._.confidence"])
def make_component(nlp: Language, name: str, model: str) -> Callable[[Doc], Doc]:
    if not Token.has_extension("confidence"):
        Token.set_extension("confidence", default=None)
    return partial(_tag, lexadapt.load(model))


def _tag(model: "Model", doc: Doc) -> Doc:
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        _tag_span(model, span)
    return doc


def _tag_span(model: "Model", span: Span) -> None:
    """The model cuts the text as it was trained to. A token takes the tag of its first word."""
    words = model.tag_text(span.text)
    ends = [word.end for word in words]
    for token in span:
        start = token.idx - span.start_char
        at = bisect_right(ends, start)
        if at < len(words) and words[at].start < start + len(token) and not token.is_space:
            token.tag_, token._.confidence = words[at].tag, words[at].confidence
            if words[at].tag in UPOS:
                token.pos_ = words[at].tag
