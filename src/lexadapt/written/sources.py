"""Files of written text, whatever their kind, as passages of prose or of markup."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO

import regex

from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import LONGEST_LINE
from lexadapt.io.decoding import decode
from lexadapt.io.files import describe, open_bytes, peek, reading, suffix_of
from lexadapt.io.folders import expand, from_each
from lexadapt.written import dumps, extracted

logger = logging.getLogger(__name__)

Passage = tuple[str, bool]  # and whether it is wiki markup
TextReader = Callable[[Path, IO[bytes], str], Iterator[str]]  # takes the file and its encoding

_UNFINISHED_WORD = regex.compile(r"(?r)\S{0,200}\Z")
# What lies beside a dump: checksums, the index of its streams, its status and its feed.
_BESIDE_A_DUMP = re.compile(
    rb'[0-9a-f]{32,128} [ *]?\S+\r?(\n|$)|(\d{3,}:\d+:.+\n){2}|\{"jobs"|(<\?xml.*\s*)?<rss'
)
_IS_AN_INDEX = re.compile(r"multistream-index")
_PAGES = re.compile(r"p(\d+)p\d+")


def first_page(name: str) -> int:
    """Returns the first page of a dump's part, such as `frwiki-2026-10-01-p1p456.xml.bz2`."""
    return int(found[1]) if (found := _PAGES.search(name)) else 0


def in_page_order(files: Sequence[Path]) -> list[Path]:
    """The parts of a dump trade places; every other file keeps its place."""
    parts = iter(
        sorted(
            (f for f in files if first_page(f.name)), key=lambda f: (f.parent, first_page(f.name))
        )
    )
    return [next(parts) if first_page(file.name) else file for file in files]


def read_text(path: Path, stream: IO[bytes], encoding: str) -> Iterator[str]:
    """Yields the prose of plain text, or of WikiExtractor's output."""
    return prose_of(decode(stream, path, encoding))


def prose_of(lines: Iterable[str]) -> Iterator[str]:
    return extracted.prose(_whole_words(lines))


def is_dump(path: Path, start: bytes) -> bool:
    return suffix_of(path) == ".xml" or b"<mediawiki" in start[:300]


def is_beside_a_dump(path: Path, start: bytes) -> bool:
    return bool(_BESIDE_A_DUMP.match(start) or _IS_AN_INDEX.search(path.name))


def read_passages(
    sources: Sequence[Path], encoding: str, read_other: TextReader = read_text
) -> Iterator[Passage]:
    """Yields the articles of dumps, and what `read_other` makes of every other file."""
    is_empty, read = True, partial(_passages_of, encoding=encoding, read_other=read_other)
    for text, is_markup in from_each(in_page_order(expand(sources)), read):
        is_empty = is_empty and not text.strip()
        yield text, is_markup
    if is_empty:
        raise LexadaptError(f"{', '.join(map(str, sources))}: no words of written text")


def _passages_of(path: Path, encoding: str, read_other: TextReader) -> Iterator[Passage]:
    with open_bytes(path) as source, reading(path):
        start, stream = peek(source, 2000)
        if is_beside_a_dump(path, start):
            logger.warning("%s is a list of checksums or pages, not prose, so it is left out", path)
        elif is_dump(path, start):
            yield from ((article, True) for article in dumps.articles(stream, describe(path)))
        else:
            yield from ((text, False) for text in read_other(path, stream, encoding))


def _whole_words(pieces: Iterable[str]) -> Iterator[str]:
    """Move the word that the end of a piece cuts in two to the next piece."""
    rest = ""
    for piece in pieces:
        text, rest = rest + piece, ""
        if len(piece) == LONGEST_LINE and (unfinished := _UNFINISHED_WORD.search(text)):
            text, rest = text[: unfinished.start()], unfinished[0]
        yield text
    yield rest + "\n"
