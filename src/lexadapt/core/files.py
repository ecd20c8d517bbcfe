"""Reading users' files with clear errors, and writing ours atomically."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import os
import sys
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lexadapt.core.errors import LexadaptError

STDIN = Path("-")
LONGEST_LINE = 1_000_000

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def describe(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def uncompressed_name(path: Path) -> Path:
    """`calls.conllu` for `calls.conllu.gz`."""
    return Path(path.stem if path.suffix.lower() in _OPENERS else path.name)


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
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, decompressing it as its extension says."""
    if path == STDIN:
        yield sys.stdin.buffer
        return
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield stream
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise LexadaptError(f"{path}: the file is truncated or damaged ({error})") from error
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be read ({error.strerror or error})") from error


def read_pieces(path: Path, encoding: str) -> Iterator[str]:
    """Yield the lines with their ends; a line beyond LONGEST_LINE comes in several pieces."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError as error:
        raise LexadaptError(f"unknown encoding {encoding!r}") from error
    lines_read = 0
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, encoding=codec)
        try:
            while piece := text.readline(LONGEST_LINE):
                lines_read += piece.endswith("\n")
                yield piece
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                lines_read += error.object.count(b"\n", 0, error.start)
            raise LexadaptError(
                f"{describe(path)}, line {lines_read + 1}: not {encoding} text. Name its encoding "
                "with --encoding (`encoding` in a study's config), such as cp1252 or utf-16"
            ) from error


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Yield (line number, line without its end)."""
    for number, line in enumerate(read_pieces(path, encoding), 1):
        if len(line) == LONGEST_LINE:
            raise line_error(path, number, f"longer than the limit of {LONGEST_LINE:,} characters")
        if "\0" in line:
            raise line_error(path, number, "not text, or UTF-16 text without --encoding")
        # Files joined with `cat` keep their byte-order marks.
        yield number, line.rstrip("\n").lstrip("\ufeff")


def line_error(path: Path, number: int, cause: str) -> LexadaptError:
    return LexadaptError(f"{describe(path)}, line {number}: {cause}")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `path` only if the block ends well."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            os.replace(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be written ({error.strerror or error})") from error


def write_text(path: Path, text: str) -> None:
    write_lines(path, [text.removesuffix("\n")])


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with atomic(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
