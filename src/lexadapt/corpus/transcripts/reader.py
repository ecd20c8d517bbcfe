"""Telling a transcript's format. A structured file that we cannot read is refused."""

import logging
import os
import re
import select
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import (
    STDIN,
    ZIP_MAGIC,
    describe,
    html_error,
    is_html,
    open_bytes,
    peek,
    suffix_of,
)
from lexadapt.corpus import conllu as tagged_conllu
from lexadapt.corpus.cells import EXCEL_HINT
from lexadapt.corpus.inline import is_inline
from lexadapt.corpus.rows import structure
from lexadapt.corpus.table import is_header
from lexadapt.corpus.tags import is_well_known
from lexadapt.corpus.transcripts import (
    conllu,
    ctm,
    cues,
    elan,
    plain,
    srt,
    stm,
    table,
    textgrid,
    transcriber,
    webvtt,
    whisper,
)
from lexadapt.corpus.transcripts.speakers import blocks
from lexadapt.corpus.transcripts.turn import Source, Turn

logger = logging.getLogger(__name__)

READERS: dict[str, Callable[[Source], Iterator[Turn]]] = {
    "conllu": conllu.read,
    "text": plain.read_as_it_is,
    "dialog": plain.read,
    "whisper": whisper.read,
    "srt": srt.read,
    "vtt": webvtt.read,
    "ctm": ctm.read,
    "stm": stm.read,
    "table": table.read,
    "textgrid": textgrid.read,
    "elan": elan.read,
    "trs": transcriber.read,
}
_BY_SUFFIX = {
    **dict.fromkeys(tagged_conllu.SUFFIXES, "conllu"),
    **{f".{name}": name for name in ("srt", "vtt", "ctm", "stm", "textgrid", "trs")},
    ".json": "whisper",
    ".eaf": "elan",
}
_BY_START = {
    "textgrid": re.compile(r'\s*(File type = )?"ooTextFile'),
    "elan": re.compile(r"\s*(<[?!][^<>]*>\s*)*<ANNOTATION_DOCUMENT\b"),
    "trs": re.compile(r"\s*(<[?!][^<>]*>\s*)*<Trans\b"),
    "whisper": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "vtt": re.compile(r"\s*WEBVTT"),
}
_UNREAD_SUFFIXES = re.compile(
    r"\.(xml|html?|jsonl|ya?ml|docx?|odt|ods|xls|pdf|rtf|ass|ssa|ttml|sbv|lrc|cha|rttm|exb|wav|mp[34]|flac|ogg|m4a)"
)
_UNREAD_START = re.compile(
    r"\s*(<\?xml|<(?i:!DOCTYPE|html|TEI|tt)[\s>]|%PDF|\{\\rtf|\[Script Info\]|@UTF8|@Begin"
    r"|ooBinaryFile|SPEAKER \S+ \d+ [\d.]+ [\d.]+ <NA>|\d+:\d\d:\d\d\.\d+,\d+:)"
)
_NUMBER = r"\d+(?:\.\d*)?"
_BY_LINES = {
    "ctm": re.compile(
        rf"\S+\s+\S+\s+(?:\d+\.\d+\s+{_NUMBER}|\*\s+\*)\s+\S+(?:\s+-?{_NUMBER}(?:\s+\S+){{0,2}})?"
    ),
    "stm": re.compile(rf"\S+\s+\S{{1,9}}\s+\S+\s+\d+\.\d+\s+{_NUMBER}(?:\s.*)?"),
}
_CONLLU = re.compile(r"#\s*(sent_id|text|global\.columns)\s*=|(\d+([-.]\d+)?|_)(\t[^\t]*){4}")
_LINES_TO_GUESS_FROM, _PATIENCE_S = 200, 0.05


class Options(NamedTuple):
    format: str = "auto"
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    text_column: str | None = None


class Transcript(NamedTuple):
    source: Source
    format: str
    turns: Iterator[Turn]


class TaggedFileError(LexadaptError):
    """Words with their tags, where a transcript was expected."""


class Idleness:
    """True while a live source on standard input, such as a recogniser, has no more to say."""

    def __init__(self) -> None:
        self._was_idle = False

    def __call__(self) -> bool:
        patience = 0 if self._was_idle else _PATIENCE_S  # not again for each line already here
        self._was_idle = os.name == "posix" and not select.select([0], [], [], patience)[0]
        return self._was_idle


@contextmanager
def open_transcript(path: Path, options: Options) -> Iterator[Transcript]:
    with open_bytes(path) as stream:
        yield from_stream(stream, path, options)


def from_stream(stream: IO[bytes], path: Path, options: Options) -> Transcript:
    start, stream = peek(stream, 2000, wait=path != STDIN)
    source = Source(path, stream, *options[1:])
    if path == STDIN:
        source.is_idle = Idleness()
    if (name := options.format) == "auto":
        name = structured_format(path, start) or _format_by_lines(source)
    if name not in READERS:
        raise LexadaptError(f"unknown format {name!r}: choose from auto, {', '.join(READERS)}")
    if options.tiers and name not in ("textgrid", "elan"):
        logger.warning("%s is read as %s, so --tier has no effect", describe(path), name)
    if options.text_column and name != "table":
        logger.warning("%s is read as %s, so --text-column has no effect", describe(path), name)
    return Transcript(source, name, READERS[name](source))


def warn_of_twins(files: Sequence[Path]) -> None:
    """Whisper writes each recording in five formats."""
    for stem, count in Counter(file.with_suffix("") for file in files if file.suffix).items():
        if count > 1:
            logger.warning(
                "%s comes in %d formats, and each is read. To read one, name it, as in *.json",
                stem,
                count,
            )
            return


def structured_format(path: Path, start: bytes) -> str | None:
    """By its first bytes, or else its extension. None for what must be told by its lines."""
    # Only ASCII is looked for, so UTF-16's zeros and any byte-order mark can go.
    text = start.replace(b"\0", b"").decode("ascii", "ignore")
    if is_html(start):
        raise html_error(describe(path))
    if name := next((name for name, opening in _BY_START.items() if opening.match(text)), None):
        return name
    if suffix_of(path) == ".xlsx":
        raise _tagged_file(path)
    if (
        start.startswith(ZIP_MAGIC)
        or _UNREAD_START.match(text)
        or _UNREAD_SUFFIXES.fullmatch(suffix_of(path))
    ):
        raise LexadaptError(
            f"{describe(path)}: a structured file that lexadapt cannot read. It reads plain text, "
            "CoNLL-U, Whisper's JSON, SRT, WebVTT, CTM, STM, CSV, TSV, TextGrid, ELAN and "
            "Transcriber"
        )
    return _BY_SUFFIX.get(suffix_of(path))


def _format_by_lines(source: Source) -> str:
    source.rest = lines = source.lines_from_stream()
    source.head = tuple(next(blocks(lines, _LINES_TO_GUESS_FROM, source.is_idle), ()))
    return format_of_lines(source.path, source.head, source.text_column)


def format_of_lines(
    path: Path, head: Sequence[tuple[int, str]], text_column: str | None = None
) -> str:
    filled = [line.strip() for _, line in head if line.strip()]
    is_table = suffix_of(path) in (".csv", ".tsv")
    header = table.find_header(head, text_column)
    body = [line for line in filled if not line.startswith(("#", ";;"))]
    if text_column and (header or is_table or text_column.isdecimal()):
        return "table"
    opening = filled[: filled.index(body[0]) + 1] if body else filled
    if any(map(_CONLLU.match, opening)) and not (
        is_table and not tagged_conllu.is_conllu("".join(body[:1]))
    ):
        return "conllu"
    if _is_tagged([line for line in body if not (structure(line) or EXCEL_HINT.fullmatch(line))]):
        raise _tagged_file(path)
    if is_table or (header and table.has_known_headings(header)):
        return "table"
    if any(map(cues.TIMES.fullmatch, filled[:4])):
        return "srt"
    found = (name for name, line in _BY_LINES.items() if body and all(map(line.fullmatch, body)))
    return next(found, "dialog")


def _is_tagged(lines: list[str]) -> bool:
    """Most lines must bear tags that we know, or a few that recur beside many words."""
    if not lines:
        return False
    for delimiter in ("\t", ";", ",", None):
        rows = [[cell.strip(' "') for cell in line.split(delimiter)] for line in lines]
        if any(
            is_header(row) and (delimiter or len(row) < 4) and len(rows) > 1 for row in rows[:3]
        ):
            return True
        rows = [row for row in rows if 1 < len(row) <= (12 if delimiter == "\t" else 4)]
        if 5 * len(rows) < 4 * len(lines) or any(" " in row[0] + row[1] for row in rows[1:]):
            continue
        for column in range(1, min(map(len, rows))):
            if _are_tags([row[column] for row in rows], [row[0] for row in rows], bool(delimiter)):
                return True
    items = [item.rpartition("/") for line in lines if is_inline(line) for item in line.split()]
    is_mostly_inline = 2 * sum(map(is_inline, lines)) > len(lines)
    return is_mostly_inline and _are_tags([tag for *_, tag in items], [w for w, *_ in items], True)


def _are_tags(tags: list[str], words: list[str], is_delimited: bool) -> bool:
    # Speech in capitals holds IN, TO and UH, so spaces alone want words in lower case too.
    if not is_delimited and all(word == word.upper() for word in words):
        return False
    if 2 * sum(map(is_well_known, tags)) > len(tags):
        return is_delimited or len(tags) > 1
    return (
        len(tags) >= 20
        and 2 * len(set(tags)) <= len(set(words))
        and (is_delimited or all(t == t.upper() for t in tags))
    )


def _tagged_file(path: Path) -> TaggedFileError:
    return TaggedFileError(
        f"{describe(path)}: this is a tagged file, with words and their tags, not a transcript. "
        "`train` and `evaluate` read it. If it is plain text after all, say --format text"
    )
