"""Other tools' vector files: word2vec text and binary, GloVe, fastText `.vec`, the Projector."""

import logging
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from lexadapt.core.errors import EncodingError, LexadaptError, shown
from lexadapt.core.limits import LARGEST_NUMBER, LONGEST_WORD, MAX_DIMENSIONS
from lexadapt.core.progress import progress
from lexadapt.io.decoding import decode_lines, decode_word
from lexadapt.io.files import describe, line_error, peek
from lexadapt.io.outputs import create, write_lines
from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

_HEADER = re.compile(rb"(\d{1,99})[ \t]+(\d{1,99})\s*")
_BINARY = re.compile(rb"\d+ \d+\s*\n[^ ]+ .{0,200}?[\x00-\x08\x0e-\x1a]", re.DOTALL)
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_ENDS_IN_A_NUMBER = re.compile(rb"\s[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$")
_EXPECTED = "not a vector file's line: expected a word and {} numbers, separated by spaces"

Entries = Iterator[tuple[str, np.ndarray]]


def read_vectors(stream: IO[bytes], path: Path) -> Space:
    """The words as the file spells them; of a repeated word, the first vector.

    gensim's reader opens its path twice, trusts the header, and stops at a word with a space.
    """
    name = describe(path)
    start, stream = peek(stream, 1000)
    if start.startswith(_FASTTEXT_MAGIC):
        raise LexadaptError(f"{name}: a whole fastText model; give its .vec file instead")
    vectors: dict[str, np.ndarray] = {}
    entries = _read_binary(stream, path) if _BINARY.match(start) else _read_text(stream, path)
    with progress(f"reading {path.name}", "words") as bar, np.errstate(all="ignore"):
        for word, vector in entries:
            if not abs(vector).max() <= LARGEST_NUMBER:
                raise LexadaptError(
                    f"{name}: the vector of {shown(word)} holds NaN, an infinity, or a number "
                    f"beyond the limit of {LARGEST_NUMBER:g}"
                )
            vectors.setdefault(word, vector)
            bar.update()
    if not vectors:
        raise LexadaptError(f"{name}: the file holds no vector")
    _check_broken(list(vectors), name)
    return Space(list(vectors), np.stack(list(vectors.values())))


def _check_broken(words: list[str], name: str) -> None:
    """A word whose end was cut is harmless. Many broken within are a sign of another encoding."""
    broken = [row for row, word in enumerate(words, 1) if "\ufffd" in word.rstrip("\ufffd")]
    if len(broken) > max(1, len(words) // 100):
        raise EncodingError(f"{name}, word {broken[0]}", "utf-8", option=None)
    if count := sum("\ufffd" in word for word in words):
        logger.warning("%s: %d words are not valid UTF-8, and will match no text", name, count)


def _check_dimensions(path: Path, dimensions: int) -> None:
    if dimensions < 1:
        raise line_error(path, 1, _EXPECTED.format("its"))
    if dimensions > MAX_DIMENSIONS:
        raise line_error(path, 1, f"the vectors pass the limit of {MAX_DIMENSIONS:,} dimensions")


def _check_count(path: Path, count: int, announced: int) -> None:
    if count < announced:
        cause = f"truncated: {count:,} vectors of {announced:,} announced"
        raise LexadaptError(f"{describe(path)}: {cause}")


def _read_binary(stream: IO[bytes], path: Path) -> Entries:
    announced, dimensions = map(int, stream.readline().split())
    _check_dimensions(path, dimensions)
    for count in range(announced):
        word = bytearray()
        while (byte := stream.read(1)) not in b" " and len(word) <= LONGEST_WORD:
            word += byte
        if byte != b" " or len(numbers := stream.read(4 * dimensions)) < 4 * dimensions:
            _check_count(path, count, announced)
        yield decode_word(bytes(word.lstrip(b"\n"))), np.frombuffer(numbers, "<f4")
    if stream.read(1000).strip():
        raise LexadaptError(f"{describe(path)}: more than the {announced:,} vectors announced")


def _read_text(stream: IO[bytes], path: Path) -> Entries:
    lines = _filled_lines(stream, path)
    if not (first := next(lines, None)):
        return
    header = _HEADER.fullmatch(first[1])
    dimensions = int(header[2]) if header else len(first[1].split()) - 1
    _check_dimensions(path, dimensions)
    count = 0
    for number, line in lines if header else chain([first], lines):
        yield _parse(path, number, line, dimensions)
        count += 1
    _check_count(path, count, int(header[1]) if header else 0)


def _filled_lines(stream: IO[bytes], path: Path) -> Iterator[tuple[int, bytes]]:
    """Yields the lines as UTF-8 again, since only ASCII's spaces part a word from its numbers."""
    try:
        for number, line in decode_lines(stream, path, "utf-8", errors="replace"):
            if filled := line.encode().rstrip():
                yield number, filled
    except EncodingError as error:
        error.option = None  # vector files are always UTF-8
        raise


def _parse(path: Path, number: int, line: bytes, dimensions: int) -> tuple[str, np.ndarray]:
    word, *numbers = line.rsplit(None, dimensions)
    try:
        if len(numbers) != dimensions or _has_spilt(word.strip(), numbers):
            raise ValueError
        return decode_word(word.strip()), np.array(numbers, np.float32)
    except ValueError:
        raise line_error(path, number, _EXPECTED.format(dimensions)) from None


def _has_spilt(word: bytes, numbers: list[bytes]) -> bool:
    """Tells whether a word ends in a number too many. `Apollo 11` passes, before many decimals."""
    if not (found := _ENDS_IN_A_NUMBER.search(word[-99:])):
        return False
    return not (found[0].strip().isdigit() and len(numbers) > 9 and all(b"." in n for n in numbers))


def _decimals(space: Space, separator: str) -> Iterator[str]:
    # Nine digits give a 32-bit float back exactly.
    layout = separator.join(["%.9g"] * space.dimensions)
    with progress("writing vectors", "words", len(space.words)) as bar:
        for vector in space.matrix:
            yield layout % tuple(vector.tolist())
            bar.update()


def write_word2vec(space: Space, path: Path, binary: bool) -> None:
    """The format has no room for a space in a word: it becomes a no-break space."""
    words = [re.sub(r"[ \t\r\n]", "\u00a0", word) for word in space.words]
    header = f"{len(words)} {space.dimensions}"
    if not binary:
        rows = map(" ".join, zip(words, _decimals(space, " "), strict=True))
        write_lines(path, chain([header], rows))
        return
    with create(path) as stream:
        stream.write(f"{header}\n".encode())
        for word, vector in zip(words, space.matrix, strict=True):
            stream.write(f"{word} ".encode() + vector.astype("<f4").tobytes() + b"\n")


def write_projector(space: Space, folder: Path) -> None:
    """Writes the two files of TensorBoard's projector. Metadata of one column take no header."""
    write_lines(folder / "vectors.tsv", _decimals(space, "\t"))
    write_lines(folder / "metadata.tsv", (" ".join(word.split()) or "␣" for word in space.words))
