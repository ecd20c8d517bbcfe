"""Writing files whole or not at all."""

import io
import os
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import COMPRESSORS

STDOUT = Path("-")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `path` only if the block ends well."""
    target = Path(os.path.realpath(path))  # a link stays a link
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be written ({error.strerror or error})") from error


@contextmanager
def create(path: Path) -> Iterator[IO[bytes]]:
    """An atomic file, compressed as its extension says; standard output for `-`."""
    if path == STDOUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with atomic(path) as partial, partial.open("wb") as file:
        if compressor := COMPRESSORS.get(path.suffix.lower()):
            # Through a nameless stream, as gzip would record the hidden name.
            with compressor(_Nameless(file), "wb") as stream:
                yield stream
        else:
            yield file


class _Nameless(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self.write = file.write  # type: ignore[method-assign, assignment]


def write_text(path: Path, text: str) -> None:
    write_lines(path, [text.removesuffix("\n")])


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with create(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
