"""CHAT with %mor and %gra. A file of CHAT comes back with those two tiers alone changed."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.layer_names import FEATS, HEAD, LEMMA
from lexadapt.io.files import describe
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.chat import new_file
from lexadapt.transcripts.chat.codes import terminator_of
from lexadapt.transcripts.chat.mor import dependent_tiers
from lexadapt.transcripts.chat.utterances import Utterance, check_layers, utterances
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.readers.chat import Document


def pieces(path: Path, inputs: Inputs, cutter: Cutter, model: Bundle, name: str) -> Iterator[bytes]:
    """`name` is that of the file to be written, by which CHAT knows its recording."""
    with inputs.open(path) as transcript:
        check_layers(model, [LEMMA, FEATS, HEAD], transcript.format == "chat", "CHAT")
        cuts = list(inputs.cut_all(transcript, cutter))
    if len(recordings := list(dict.fromkeys(cut.turn.recording for cut in cuts))) > 1:
        raise LexadaptError(
            f"{describe(path)} holds {len(recordings):,} recordings, and a file of CHAT holds one. "
            f"Choose with --recording among {', '.join(map(shown, recordings[:20]))}"
        )
    said, language = utterances(cuts, cutter, model), model.predictor.language
    if transcript.format != "chat":
        yield from (f"{line}\n".encode() for line in new_file.lines(said, language, name))
        return
    document, encoding = transcript.source.document, transcript.source.encoding
    read = {cut.turn.line for cut in cuts}
    text = "".join(_with_new_tiers(document, said, read, language))
    if document.content.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    yield text.encode(encoding, errors="replace")


def _with_new_tiers(
    document: Document, said: Iterator[Utterance], read: set[int], language: str | None
) -> Iterator[str]:
    """A main line that was not `read`, such as another speaker's, keeps the tiers that it had."""
    by_line = groupby(said, lambda utterance: utterance.turn.line)
    line, of_line = next(by_line, (0, iter(())))
    was_read = False
    for tier in document.tiers:
        was_read = tier.line in read if tier.text.startswith("*") else was_read
        if was_read and tier.text.startswith(("%mor:", "%gra:")):
            typed = tier.as_typed.splitlines(keepends=True)
            yield from (blank for blank in typed if not blank.strip())
        elif tier.line == line:
            # A word that another speaker interposes gets no item.
            own = [x for x in of_line if tier.text.startswith(f"*{x.turn.speaker}:")]
            added = dependent_tiers(own[0], terminator_of(tier.text), language) if own else []
            yield _followed_by(tier.as_typed, added)
            line, of_line = next(by_line, (0, iter(())))
        else:
            yield tier.as_typed


def _followed_by(typed: str, lines: Sequence[str]) -> str:
    """Puts the lines before any blank ones, with the line ends that the file has."""
    body = typed.rstrip("\r\n")
    rest = typed[len(body) :]
    ending = "\r\n" if rest.startswith("\r\n") else rest[:1] or "\n"
    return ending.join([body, *lines]) + rest
