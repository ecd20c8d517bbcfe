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

from lexadapt.core.errors import EncodingError, LexadaptError
from lexadapt.core.limits import LARGEST_DOCUMENT, LONGEST_LINE, MAX_SENTENCE_WORDS

STDIN = Path("-")
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
ZIP_MAGIC = b"PK\x03\x04"
_HTML = re.compile(rb"\s*(<\?xml[^<>]*>\s*)?<(!DOCTYPE html|html)", re.IGNORECASE)

Lines = Iterable[tuple[int, str]]
Place = Path | str  # a text file, or a sheet of a workbook in words


def describe(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def uncompressed_name(path: Path) -> Path:
    """`calls.conllu` for `calls.conllu.gz`."""
    return Path(path.stem if path.suffix.lower() in COMPRESSORS else path.name)


def suffix_of(path: Path) -> str:
    return uncompressed_name(path).suffix.lower()


def expand(paths: Iterable[Path]) -> list[Path]:
    """The files named, with each folder replaced by its visible files in name order."""
    files = []
    for path in paths:
        if path.is_dir():
            if not (inside := files_under(path)):
                raise LexadaptError(f"{path}: the folder holds no file")
            files += inside
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise LexadaptError(f"{path}: no such file or folder")
    return files


def files_under(folder: Path) -> list[Path]:
    """Returns them in name order, without hidden files or the locks of an open spreadsheet."""
    return in_name_order(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )


def in_name_order(paths: Iterable[Path]) -> list[Path]:
    """Sorts as people do, with numbers by their value: call2 comes before call10."""

    def key(path: Path) -> list[list[str | int]]:
        # Splitting puts text at even positions, and numbers at odd ones.
        return [
            [int(piece) if position % 2 else piece for position, piece in enumerate(pieces)]
            for pieces in (re.split(r"([0-9]+)", part) for part in path.parts)
        ]

    return sorted(sorted(paths), key=key)  # the inner sort settles call01 against call1


def short_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Each file's stem, with as much more of its path as tells it from the others."""

    def names(path: Path) -> list[str]:
        folders = Path(os.path.abspath(path)).parts[-2:0:-1]
        endings = (uncompressed_name(path).stem, path.name)
        depths = range(len(folders) + 1)
        return ["/".join([*folders[:depth][::-1], end]) for end in endings for depth in depths]

    candidates = {path: names(path) for path in paths}
    owners: dict[str, int] = {}
    for choices in candidates.values():
        for name in set(choices):
            owners[name] = owners.get(name, 0) + 1
    # A name that only a path's full depth makes unique would differ between machines.
    return {
        path: min(
            (name for name in choices if owners[name] == 1),
            key=lambda name: name.count("/"),
            default=choices[0],
        )
        for path, choices in candidates.items()
    }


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
    """For a zip file, which is read from its end. A pipe or a compressed file is copied."""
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


def decode(stream: IO[bytes], path: Path, encoding: str) -> Iterator[str]:
    """Yield the lines with their ends; a line beyond LONGEST_LINE comes in several pieces."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        text = io.TextIOWrapper(stream, encoding=codec)
    except (LookupError, ValueError) as error:
        raise LexadaptError(f"unknown encoding {encoding!r}") from error
    lines_read = 0
    try:
        with reading(path):  # here, as the file may have been opened in another generator
            while piece := text.readline(LONGEST_LINE):
                lines_read += piece.endswith("\n")
                yield piece
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            lines_read += error.object.count(b"\n", 0, error.start)
        raise EncodingError(f"{describe(path)}, line {lines_read + 1}", encoding) from error


def decode_lines(stream: IO[bytes], path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """Yield (line number, line without its end)."""
    for number, line in enumerate(decode(stream, path, encoding), 1):
        if len(line) == LONGEST_LINE:
            raise line_error(path, number, f"longer than the limit of {LONGEST_LINE:,} characters")
        if "\0" in line:
            raise line_error(path, number, "not text, or UTF-16 text without --encoding")
        # Files joined with `cat` keep their byte-order marks.
        yield number, line.rstrip("\n").lstrip("\ufeff")


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    with open_bytes(path) as stream:
        yield from decode_lines(stream, path, encoding)


def line_error(place: Place, number: int, cause: str) -> LexadaptError:
    where = f"{describe(place)}, line" if isinstance(place, Path) else f"{place}, row"
    return LexadaptError(f"{where} {number}: {cause}")


def long_turn_error(path: Path, number: int) -> LexadaptError:
    cause = f"the sentence passes the limit of {MAX_SENTENCE_WORDS:,} words: split it into turns"
    return line_error(path, number, cause)


def sha256(path: Path) -> str:
    with reading(path), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def is_html(start: bytes) -> bool:
    return bool(_HTML.match(start.removeprefix(codecs.BOM_UTF8)))


def html_error(name: str) -> LexadaptError:
    return LexadaptError(
        f"{name}: an HTML page, perhaps a server's error message, and not the data"
    )
