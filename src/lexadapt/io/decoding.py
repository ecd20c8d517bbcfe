"""The one place where bytes become text. Nothing guesses an encoding."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lexadapt.core.errors import EncodingError, LexadaptError
from lexadapt.core.limits import LONGEST_LINE
from lexadapt.io.files import describe, line_error, open_bytes, reading


def decode(
    stream: IO[bytes],
    path: Path,
    encoding: str,
    errors: str = "strict",
    newline: str | None = None,
    longest: int = LONGEST_LINE,
) -> Iterator[str]:
    """Yields the lines with their ends. One of over `longest` characters comes in pieces."""
    try:
        # utf-8-sig is UTF-8 that may start with a byte-order mark.
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        text = io.TextIOWrapper(stream, codec, errors, newline)
    except (LookupError, ValueError) as error:
        raise LexadaptError(f"unknown encoding {encoding!r}") from error
    number = 1
    try:
        with reading(path):  # here, as the file may have been opened in another generator
            while piece := text.readline(longest):
                if "\0" in piece and errors != "ignore":  # UTF-16 can pass for UTF-8, but for these
                    raise UnicodeError
                number += piece.endswith("\n")
                yield piece
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # it decodes ahead of the line
            number += error.object.count(b"\n", 0, error.start)
        raise EncodingError(f"{describe(path)}, line {number}", encoding) from error


def decode_whole(content: bytes, path: Path, encoding: str, errors: str = "strict") -> str:
    """Returns the text, with its line ends as they are."""
    return "".join(decode(io.BytesIO(content), path, encoding, errors, newline=""))


def decode_word(word: bytes) -> str:
    """Decodes a word of a binary vector file, which may be cut in the middle of a character."""
    return word.decode("utf-8", "replace")


def decode_lines(
    stream: IO[bytes],
    path: Path,
    encoding: str,
    errors: str = "strict",
    longest: int = LONGEST_LINE,
) -> Iterator[tuple[int, str]]:
    """Yields each line's number, and the line without its end."""
    for number, line in enumerate(decode(stream, path, encoding, errors, longest=longest), 1):
        if len(line) == longest:
            raise line_error(path, number, f"longer than the limit of {longest:,} characters")
        # Files joined with `cat` keep their byte-order marks.
        yield number, line.rstrip("\n").lstrip("\ufeff")


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    with open_bytes(path) as stream:
        yield from decode_lines(stream, path, encoding)
