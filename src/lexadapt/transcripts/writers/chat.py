"""CHAT with %mor and %gra. A file of CHAT comes back with those two tiers alone changed."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import DISFLUENCY, FEATS, FLUENT, HEAD, LEMMA, PARSE, SENTENCES
from lexadapt.corpus.tags import UPOS, hardly_meet
from lexadapt.models.bundle import Bundle
from lexadapt.text.words import is_punctuation
from lexadapt.transcripts.annotate import Annotated, annotate_in_batches
from lexadapt.transcripts.chat_codes import terminator_of
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.readers.chat import Document
from lexadapt.transcripts.writers import new_chat
from lexadapt.transcripts.writers.mor import Item, dependent_tiers


def pieces(path: Path, inputs: Inputs, cutter: Cutter, model: Bundle, name: str) -> Iterator[bytes]:
    """`name` is that of the file to be written, by which CHAT knows its recording."""
    with inputs.open(path) as transcript:
        _check_layers(model, is_coded=transcript.format == "chat")
        cuts = [cut for cut in inputs.cut(transcript, cutter) if cut.words]
    turns = annotate_in_batches(cuts, model)
    if transcript.format != "chat":
        lines = new_chat.lines(cuts, turns, model.predictor.language, name)
        yield from (f"{line}\n".encode() for line in lines)
        return
    document, encoding = transcript.source.document, transcript.source.encoding
    text = "".join(_with_new_tiers(document, turns))
    if document.content.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    yield text.encode(encoding, errors="replace")


def _check_layers(model: Bundle, is_coded: bool) -> None:
    """A file of CHAT has its utterances and its retracings from its transcriber."""
    needed = [LEMMA, FEATS, HEAD] if is_coded else [LEMMA, FEATS, HEAD, SENTENCES, DISFLUENCY]
    if hardly_meet(model.predictor.tags, UPOS):
        needed.insert(0, "upos")
    if lacking := [PARSE if x == HEAD else x for x in needed if x not in model.predictor.layers]:
        raise LexadaptError(
            f"CHAT needs the layers {', '.join(lacking)}, which this model lacks. Take a starter, "
            "or train with --layers all on a treebank that has them"
        )


def _with_new_tiers(document: Document, turns: Iterator[Annotated]) -> Iterator[str]:
    by_line = groupby(turns, lambda turn: turn.cut.turn.line)
    line, of_line = next(by_line, (0, iter(())))
    for tier in document.tiers:
        if tier.text.startswith(("%mor:", "%gra:")):
            typed = tier.as_typed.splitlines(keepends=True)
            yield from (blank for blank in typed if not blank.strip())
        elif tier.line == line:
            # A word that another speaker interposes gets no item.
            spoken = [t for t in of_line if tier.text.startswith(f"*{t.cut.turn.speaker}:")]
            added = _analysed(spoken[0], terminator_of(tier.text)) if spoken else []
            yield _followed_by(tier.as_typed, added)
            line, of_line = next(by_line, (0, iter(())))
        else:
            yield tier.as_typed


def _analysed(turn: Annotated, terminator: str) -> list[str]:
    coded, forms = turn.cut.of_each_word(turn.cut.turn.coded), turn.cut.words
    items = []
    for word, group in groupby(range(len(forms)), coded.__getitem__):
        words = list(group)
        is_spoken = not all(is_punctuation(forms[at]) for at in words)
        if word.disfluency == FLUENT and (is_spoken or forms[words[0]] == ","):
            # Each word of a replacement is an item: `gonna [: going to]` has two.
            is_several = len(word.replacement.split()) == len(words) > 1
            is_compound = word.is_compound or "-" in (forms[at] for at in words)
            items += [Item([at]) for at in words] if is_several else [Item(words, is_compound)]
    return dependent_tiers(turn.words, items, terminator)


def _followed_by(typed: str, lines: Sequence[str]) -> str:
    """Puts the lines before any blank ones, with the line ends that the file has."""
    body = typed.rstrip("\r\n")
    rest = typed[len(body) :]
    ending = "\r\n" if rest.startswith("\r\n") else rest[:1] or "\n"
    return ending.join([body, *lines]) + rest
