"""The layers that have rules of their own. Any other is a tag, named by its column."""

from typing import Any

LEMMA, FEATS, HEAD, DEPREL, SENTENCES = "lemma", "feats", "head", "deprel", "sentences"
PARSE = "parse"  # how users name HEAD and DEPREL together
OF_CONLLU = ("lemma", "upos", "xpos", "feats", "head", "deprel")
# The keys and headings that our outputs use for something else.
RESERVED = {
    *("file", "turn", "speaker", "start", "end", "text", "word", "words", "tag", "tags", "times"),
    *("recording", "category", "categories", "confidence", "confidences", "offsets", "order"),
}

# A sentence's or a turn's value of each layer, for each word. A head is a number, from 1 within
# the turn, and 0 for a root. SENTENCES is True where one starts.
Values = dict[str, list[Any]]
