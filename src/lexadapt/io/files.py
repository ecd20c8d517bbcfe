"""Reading users' files, each once, with clear errors."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import LARGEST_DOCUMENT

STDIN = Path("-")
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
ZIP_MAGIC = b"PK\x03\x04"
_HTML = re.compile(rb"\s*(<\?xml[^<>]*>\s*)?<(!DOCTYPE html|html)", re.IGNORECASE)

Lines = Iterable[tuple[int, str]]
Origin = Path | str  # a text file, or a sheet of a workbook in words


def describe(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def uncompressed_name(path: Path) -> Path:
    """`calls.conllu` for `calls.conllu.gz`."""
    return Path(path.stem if path.suffix.lower() in COMPRESSORS else path.name)


def relative_path(path: Path | str, start: Path) -> str:
    """On Windows, no relative path leads to another drive, so the whole path is returned."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return str(path)


def suffix_of(path: Path) -> str:
    return uncompressed_name(path).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, decompressing it as its extension says."""
    if path == STDIN:
        yield sys.stdin.buffer
        return
    opener = COMPRESSORS.get(path.suffix.lower(), open)
    if opener is not open and path.is_file() and is_html(first_bytes(path, 200)):
        raise html_error(str(path))
    with reading(path), opener(path, "rb") as stream:
        yield stream


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise LexadaptError(f"{path}: the file is truncated or damaged ({error})") from error
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be read ({error.strerror or error})") from error


def _available(stream: IO[bytes], size: int) -> bytes:
    """What a pipe holds now, without waiting for more."""
    return getattr(stream, "read1", stream.read)(size)


class _Rewound(io.RawIOBase):
    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or _available(self._rest, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def peek(stream: IO[bytes], size: int, wait: bool = True) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and the whole stream. A pipe cannot be opened again."""
    start = stream.read(size) if wait else _available(stream, size)
    return start, io.BufferedReader(_Rewound(start, stream), 1 << 16)


@contextmanager
def seekable(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file that is read from its end, as a zip is. A pipe or compressed file is copied."""
    if path != STDIN and path.is_file() and first_bytes(path) == ZIP_MAGIC:
        with path.open("rb") as stream:
            yield stream
        return
    with tempfile.TemporaryFile() as copy:
        with open_bytes(path) as source:
            copy.write(start := source.read(4))
            if start == ZIP_MAGIC:
                shutil.copyfileobj(source, copy)
        yield copy


def first_bytes(path: Path, count: int = len(ZIP_MAGIC)) -> bytes:
    with reading(path), path.open("rb") as stream:
        return stream.read(count)


def read_whole(stream: IO[bytes], path: Path) -> bytes:
    content = b"".join(_at_most(stream, LARGEST_DOCUMENT))
    if len(content) > LARGEST_DOCUMENT:
        raise LexadaptError(f"{describe(path)}: over the limit of {LARGEST_DOCUMENT >> 20} MB")
    return content


def _at_most(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while size >= 0 and (block := stream.read(1 << 20)):
        size -= len(block)
        yield block


def line_error(place: Origin, number: int, cause: str) -> LexadaptError:
    where = f"{describe(place)}, line" if isinstance(place, Path) else f"{place}, row"
    return LexadaptError(f"{where} {number}: {cause}")


def sha256(path: Path) -> str:
    with reading(path), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def is_html(start: bytes) -> bool:
    return bool(_HTML.match(start.removeprefix(codecs.BOM_UTF8)))


def html_error(name: str) -> LexadaptError:
    return LexadaptError(
        f"{name}: an HTML page, perhaps a server's error message, and not the data"
    )
