"""A treebank or a transcript among the written text. Only its words are read."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.io.decoding import decode
from lexadapt.io.files import describe, open_bytes, peek, suffix_of
from lexadapt.transcripts.formats import format_of_lines, structured_format
from lexadapt.transcripts.reader import FORMATS
from lexadapt.transcripts.turn import Source
from lexadapt.written.sources import is_beside_a_dump, is_dump, prose_of


def read_transcript_or_text(path: Path, stream: IO[bytes], encoding: str) -> Iterator[str]:
    start, stream = peek(stream, 2000)
    source = Source(path, stream, encoding)
    if suffix_of(path) == ".xlsx":
        raise LexadaptError(f"{describe(path)}: a workbook is no written text. Give it as --speech")
    if not (name := structured_format(path, start, encoding)):
        name, lines = _format_by_lines(source)
        if name == "dialog":
            return prose_of(lines)
        source.rest = enumerate((line.rstrip("\n") for line in lines), 1)
    return (f"{turn.text}\n" for turn in FORMATS[name].read(source))


def is_transcript(path: Path, encoding: str) -> bool:
    """Tells whether `read_transcript_or_text` would need a reader of transcripts."""
    with open_bytes(path) as file:
        start, stream = peek(file, 2000)
        if is_dump(path, start) or is_beside_a_dump(path, start):
            return False
        if structured_format(path, start, encoding) or suffix_of(path) == ".xlsx":
            return True
        return _format_by_lines(Source(path, stream, encoding))[0] != "dialog"


def _format_by_lines(source: Source) -> tuple[str, Iterator[str]]:
    """Returns the format, and all the lines, however long."""
    lines = decode(source.stream, source.path, source.encoding)
    head = list(islice(lines, 200))
    numbered = [(number, line.rstrip("\n")[:1000]) for number, line in enumerate(head, 1)]
    return format_of_lines(source.path, numbered), chain(head, lines)
