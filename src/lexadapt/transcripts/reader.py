"""Opening a transcript of any format."""

import logging
import os
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import STDIN, describe, open_bytes, peek
from lexadapt.transcripts.conventions import by_convention
from lexadapt.transcripts.formats import format_of_lines, structured_format
from lexadapt.transcripts.joining import join_cues, with_context
from lexadapt.transcripts.readers import (
    chat,
    conllu,
    ctm,
    plain,
    srt,
    stm,
    table,
    tagged,
    tiers,
    transcriber,
    webvtt,
    whisper,
)
from lexadapt.transcripts.turn import Brackets, RawTurn, Source

logger = logging.getLogger(__name__)


class Format(NamedTuple):
    read: Callable[[Source], Iterator[RawTurn]]
    brackets: Brackets = Brackets.SPEECH
    may_hold_single_words: bool = True  # which are then joined into turns
    has_cues: bool = False  # which may end in mid-sentence


FORMATS = {
    "conllu": Format(conllu.read, may_hold_single_words=False),
    "text": Format(plain.read_as_it_is, Brackets.TEXT, may_hold_single_words=False),
    "dialog": Format(plain.read),
    "whisper": Format(whisper.read, Brackets.EVENTS, has_cues=True),
    "jsonl": Format(tagged.read_jsonl),
    "tsv": Format(tagged.read_tsv, may_hold_single_words=False),
    "srt": Format(srt.read, Brackets.EVENTS, has_cues=True),
    "vtt": Format(webvtt.read, Brackets.EVENTS, has_cues=True),
    "ctm": Format(ctm.read, Brackets.NIST, may_hold_single_words=False),
    "stm": Format(stm.read, Brackets.NIST),
    "table": Format(table.read),
    "textgrid": Format(tiers.read_textgrid),
    "elan": Format(tiers.read_elan),
    "trs": Format(transcriber.read),
    "chat": Format(chat.read, Brackets.TEXT, may_hold_single_words=False),
    "vrt": Format(tagged.read_vrt, may_hold_single_words=False),
}
_AS_THEY_ARE = ("conllu", "text", "chat", "ctm", "tsv")  # no convention applies to their text
_LINES_TO_GUESS_FROM, _PATIENCE_S = 200, 0.05


class Options(NamedTuple):
    format: str = "auto"
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    text_column: str | None = None
    joins_cues: bool = False  # for a model that finds sentences


class Transcript(NamedTuple):
    source: Source
    format: str
    turns: Iterator[RawTurn]

    @property
    def brackets(self) -> Brackets:
        return FORMATS[self.format].brackets


class Idleness:
    """True while a live source on standard input, such as a recogniser, has no more to say."""

    def __init__(self) -> None:
        self._was_idle = False

    def __call__(self) -> bool:
        patience = 0 if self._was_idle else _PATIENCE_S  # not again for each line already here
        self._was_idle = os.name == "posix" and not select.select([0], [], [], patience)[0]
        return self._was_idle


@contextmanager
def open_transcript(
    path: Path, options: Options, events: tuple[str, ...] = ()
) -> Iterator[Transcript]:
    """`events` are those of the config's marks, which must not be taken for speakers."""
    with open_bytes(path) as file:
        start, stream = peek(file, 2000, wait=path != STDIN)
        source = Source(path, stream, options.encoding, options.tiers, options.text_column, events)
        if path == STDIN:
            source.is_idle = Idleness()
        if (name := options.format) == "auto":
            name = structured_format(path, start, options.encoding) or _format_by_lines(source)
        if name not in FORMATS:
            raise LexadaptError(f"unknown format {name!r}: choose from auto, {', '.join(FORMATS)}")
        if options.tiers and name not in ("textgrid", "elan"):
            logger.warning("%s is read as %s, so --tier has no effect", describe(path), name)
        if options.text_column and name != "table":
            logger.warning("%s is read as %s, so --text-column has no effect", describe(path), name)
        turns = FORMATS[name].read(source)
        if name not in _AS_THEY_ARE:
            turns = by_convention(turns, source)
        if FORMATS[name].may_hold_single_words:
            turns = with_context(turns, source)
        if options.joins_cues and FORMATS[name].has_cues:
            turns = join_cues(turns, source)
        yield Transcript(source, name, turns)


def _format_by_lines(source: Source) -> str:
    source.rest = lines = source.lines_from_stream()
    source.head = tuple(next(source.blocks(lines, _LINES_TO_GUESS_FROM), ()))
    return format_of_lines(source.path, source.head, source.text_column)
