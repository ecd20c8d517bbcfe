"""Other tools' vector files: word2vec text and binary, GloVe, fastText `.vec`, the Projector."""

import codecs
import logging
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import atomic, line_error, open_bytes, write_lines
from lexadapt.core.progress import progress
from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

_HEADER = re.compile(rb"(\d+)[ \t]+(\d+)\s*")
_BINARY = re.compile(rb"\d+ \d+\s*\n[^ ]+ .{0,200}?[\x00-\x08\x0e-\x1a]", re.DOTALL)
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def read_vectors(path: Path) -> Space:
    """The words as the file spells them; of a repeated word, the first vector."""
    with open_bytes(path) as stream:
        start = stream.read(1000)
    if start.startswith(_FASTTEXT_MAGIC):
        raise LexadaptError(f"{path}: a whole fastText model; give its .vec file instead")
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise LexadaptError(f"{path}: UTF-16 text; vector files must be saved as UTF-8")
    vectors: dict[str, np.ndarray] = {}
    for word, vector in _read_binary(path) if _BINARY.match(start) else _read_text(path):
        if not np.isfinite(vector).all():
            raise LexadaptError(f"{path}: the vector of {word!r} holds NaN or an infinity")
        vectors.setdefault(word, vector)
    if not vectors:
        raise LexadaptError(f"{path}: the file holds no vector")
    if broken := sum("\ufffd" in word for word in vectors):
        logger.warning("%s: %d words are not valid UTF-8, and will match no text", path, broken)
    return Space(list(vectors), np.stack(list(vectors.values())))


def _read_binary(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    from gensim.models import KeyedVectors

    try:
        keyed = KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace")
    except (EOFError, ValueError, MemoryError) as error:
        raise LexadaptError(f"{path}: truncated or damaged word2vec binary ({error})") from error
    # A repeated word leaves a None key behind.
    return ((word, keyed[word]) for word in keyed.index_to_key if word is not None)


def _read_text(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """By hand, as gensim's reader stops at words with spaces, which published files have."""
    with open_bytes(path) as stream, progress(f"reading {path.name}", "words") as bar:
        numbered = ((n, line.removeprefix(codecs.BOM_UTF8)) for n, line in enumerate(stream, 1))
        lines = ((number, line.rstrip()) for number, line in numbered if line.strip())
        if not (first := next(lines, None)):
            return
        header = _HEADER.fullmatch(first[1])
        dimensions = int(header[2]) if header else len(first[1].split()) - 1
        count = 0
        for count, (number, line) in enumerate(lines if header else chain([first], lines), 1):
            yield _parse(path, number, line, dimensions)
            bar.update(count - bar.n)
    if header and count < int(header[1]):
        raise LexadaptError(f"{path}: truncated: {count:,} vectors of {int(header[1]):,} announced")


def _parse(path: Path, number: int, line: bytes, dimensions: int) -> tuple[str, np.ndarray]:
    word, *numbers = line.rsplit(None, dimensions)
    spilt = re.search(rb"\s-?\d+\.\d+(e-?\d+)?$", word)
    try:
        if not numbers or len(numbers) != dimensions or spilt:
            raise ValueError
        return word.strip().decode(errors="replace"), np.array(numbers, np.float32)
    except ValueError:
        wanted = f"a word and {dimensions or 'its'} numbers, separated by spaces"
        raise line_error(path, number, f"not a vector file's line: expected {wanted}") from None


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
    with atomic(path) as partial, partial.open("wb") as stream:
        stream.write(f"{header}\n".encode())
        for word, vector in zip(words, space.matrix, strict=True):
            stream.write(f"{word} ".encode() + vector.astype("<f4").tobytes() + b"\n")


def write_projector(space: Space, folder: Path) -> None:
    """A metadata file of one column takes no header."""
    write_lines(folder / "vectors.tsv", _decimals(space, "\t"))
    write_lines(folder / "metadata.tsv", (" ".join(word.split()) or "␣" for word in space.words))
