"""Opening a transcript of any format."""

import logging
import os
import select
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import STDIN, describe, open_bytes, peek, suffix_of
from lexadapt.text.characters import visible
from lexadapt.transcripts.checks import check_language, check_speakers
from lexadapt.transcripts.conventions import by_convention, named
from lexadapt.transcripts.formats import format_of_lines, structured_format
from lexadapt.transcripts.joining import join_cues, with_context, with_continuations
from lexadapt.transcripts.marks import Marker, blanked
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
    turn_table,
    webvtt,
    whisper,
)
from lexadapt.transcripts.readers.documents import markdown_lines, workbook_lines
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
    "tsv": Format(tagged.read_word_table, Brackets.CLEANED, may_hold_single_words=False),
    "turns": Format(turn_table.read, Brackets.CLEANED, may_hold_single_words=False),
    "srt": Format(srt.read, Brackets.EVENTS, has_cues=True),
    "vtt": Format(webvtt.read, Brackets.EVENTS, has_cues=True),
    "ctm": Format(ctm.read, Brackets.NIST, may_hold_single_words=False),
    "stm": Format(stm.read, Brackets.NIST),
    "table": Format(table.read),
    "textgrid": Format(tiers.read_textgrid),
    "elan": Format(tiers.read_elan),
    "trs": Format(transcriber.read),
    "chat": Format(chat.read, may_hold_single_words=False),
    "vrt": Format(tagged.read_vrt, may_hold_single_words=False),
}
_AS_THEY_ARE = ("conllu", "text", "chat", "ctm", "tsv", "turns")  # no guess is made of these
_TIERED = ("textgrid", "elan")
_DOCUMENTS = {".xlsx": workbook_lines, ".md": markdown_lines, ".markdown": markdown_lines}
_LINES_TO_GUESS_FROM, _PATIENCE_S = 200, 0.05


class Options(NamedTuple):
    format: str = "auto"
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    columns: Mapping[str, str] = {}  # of a table, by their roles
    speakers: tuple[str, ...] = ()  # if any are named, only these are read
    recordings: tuple[str, ...] = ()  # likewise
    convention: str = "auto"
    language: str | None = None  # the model's, which a file must not contradict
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
def open_transcript(path: Path, options: Options, marker: Marker) -> Iterator[Transcript]:
    with open_bytes(path) as file:
        start, stream = peek(file, 2000, wait=path != STDIN)
        source = Source(
            path, stream, options.encoding, options.tiers, options.columns, marker.events
        )
        if path == STDIN:
            source.is_idle = Idleness()
        if (name := options.format) == "auto":
            name = structured_format(path, start, options.encoding) or ""
        if name != "text" and (lines_of := _DOCUMENTS.get(suffix_of(path))):
            source.rest = lines_of(source)
        name = name or _format_by_lines(source)
        if name not in FORMATS:
            raise LexadaptError(f"unknown format {name!r}: choose from auto, {', '.join(FORMATS)}")
        unused = [f"--{role}-column" for role in options.columns if name != "table"]
        for option in unused + (["--tier"] if options.tiers and name not in _TIERED else []):
            logger.warning("%s is read as %s, so %s has no effect", describe(path), name, option)
        yield Transcript(source, name, _turns(source, name, options, marker))


def _turns(source: Source, name: str, options: Options, marker: Marker) -> Iterator[RawTurn]:
    """Reads the turns, checks them, and joins those that belong together."""
    form, convention = FORMATS[name], named(options.convention)

    def speech_of(turn: RawTurn) -> str:
        return visible(blanked(turn.text, marker.find(turn, form.brackets)))

    turns = form.read(source)
    if options.language:
        turns = check_language(turns, source, options.language)
    if name not in _AS_THEY_ARE:
        turns = by_convention(turns, source, convention)
    if not (name in _AS_THEY_ARE or options.speakers or options.tiers):
        turns = check_speakers(turns, source, speech_of, has_tiers=name in _TIERED)
    if form.may_hold_single_words:
        turns = with_context(turns, source)
    if form.has_cues:
        turns = with_continuations(turns, speech_of)
    if options.joins_cues and (form.has_cues or name == "turns"):
        turns = join_cues(turns, source)
    return _chosen(turns, source, options) if options.speakers or options.recordings else turns


def _chosen(turns: Iterator[RawTurn], source: Source, options: Options) -> Iterator[RawTurn]:
    for turn in turns:
        if options.recordings and turn.recording not in options.recordings:
            source.skipped["turn(s) of other recordings"] += 1
        elif options.speakers and turn.speaker not in options.speakers:
            source.skipped[f"turn(s) of {turn.speaker or 'no speaker'}"] += 1
        else:
            yield turn


def _format_by_lines(source: Source) -> str:
    source.rest = lines = source.rest or source.lines_from_stream()
    source.head = tuple(next(source.blocks(lines, _LINES_TO_GUESS_FROM), ()))
    return format_of_lines(source.path, source.head, list(source.columns.values()))
