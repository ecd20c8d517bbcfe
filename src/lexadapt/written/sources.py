"""Files of written text, whatever their kind, as passages of prose or of markup."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import regex

from lexadapt.core.files import decode, describe, expand, open_bytes, peek, reading, suffix_of
from lexadapt.core.limits import LONGEST_LINE
from lexadapt.corpus.transcripts import reader
from lexadapt.corpus.transcripts.turn import Source, Turn
from lexadapt.written import dumps, extracted

logger = logging.getLogger(__name__)

Passage = tuple[str, bool]  # and whether it is wiki markup

_UNFINISHED_WORD = regex.compile(r"(?r)\S{0,200}\Z")
# What lies beside a dump: checksums, the index of its streams, its status and its feed.
_BESIDE_A_DUMP = re.compile(
    rb'[0-9a-f]{32,128} [ *]?\S+\r?(\n|$)|(\d{3,}:\d+:.+\n){2}|\{"jobs"|(<\?xml.*\s*)?<rss'
)
_IS_AN_INDEX = re.compile(r"multistream-index")
_PAGES = re.compile(r"p(\d+)p\d+")


def first_page(name: str) -> int:
    """Of a dump's part, such as `frwiki-2026-10-01-p1p456.xml.bz2`."""
    return int(found[1]) if (found := _PAGES.search(name)) else 0


def in_page_order(files: Sequence[Path]) -> list[Path]:
    """The parts of a dump trade places; every other file keeps its own."""
    parts = iter(
        sorted(
            (f for f in files if first_page(f.name)), key=lambda f: (f.parent, first_page(f.name))
        )
    )
    return [next(parts) if first_page(file.name) else file for file in files]


def read_passages(sources: Sequence[Path], encoding: str) -> Iterator[Passage]:
    for path in in_page_order(expand(sources)):
        with open_bytes(path) as source, reading(path):
            start, stream = peek(source, 2000)
            if _BESIDE_A_DUMP.match(start) or _IS_AN_INDEX.search(path.name):
                logger.warning(
                    "%s is a list of checksums or pages, not prose, so it is left out", path
                )
            elif suffix_of(path) == ".xml" or b"<mediawiki" in start[:300]:
                yield from ((article, True) for article in dumps.articles(stream, describe(path)))
            else:
                yield from ((text, False) for text in _plain(Source(path, stream, encoding), start))


def _plain(source: Source, start: bytes) -> Iterator[str]:
    """Of a treebank or a transcript, only the words."""
    if name := reader.structured_format(source.path, start):
        return _texts(reader.READERS[name](source))
    pieces = decode(source.stream, source.path, source.encoding)
    head = list(islice(pieces, 200))
    lines = [(number, line.rstrip("\n")[:1000]) for number, line in enumerate(head, 1)]
    if (name := reader.format_of_lines(source.path, lines)) == "dialog":
        return extracted.prose(_whole_words(chain(head, pieces)))
    source.rest = enumerate((line.rstrip("\n") for line in chain(head, pieces)), 1)
    return _texts(reader.READERS[name](source))


def _texts(turns: Iterable[Turn]) -> Iterator[str]:
    return (f"{turn.text}\n" for turn in turns)


def _whole_words(pieces: Iterable[str]) -> Iterator[str]:
    """Move the word that the end of a piece cuts in two to the next piece."""
    rest = ""
    for piece in pieces:
        text, rest = rest + piece, ""
        if len(piece) == LONGEST_LINE and (unfinished := _UNFINISHED_WORD.search(text)):
            text, rest = text[: unfinished.start()], unfinished[0]
        yield text
    yield rest + "\n"
