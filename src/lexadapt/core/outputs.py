"""Writing files whole or not at all."""

import io
import os
import sys
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import COMPRESSORS, STDIN, expand

STDOUT = Path("-")


def check_output(output: Path, inputs: Iterable[Path | None], folder: bool = False) -> None:
    """Before the long work, not after it."""
    if output == STDOUT:
        if folder:
            raise LexadaptError("the output must be a folder, not standard output")
        return
    if output.resolve() in {p.resolve() for p in expand(filter(None, inputs)) if p != STDIN}:
        raise LexadaptError(f"{output} is an input too, and would be lost: choose another output")
    if output.exists() and not (output.is_dir() if folder else output.is_file()):
        raise LexadaptError(f"{output}: the output must be a {'folder' if folder else 'file'}")
    with _writing(output):
        output.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be written ({error.strerror or error})") from error


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder, whose files move into `folder` only if the block ends well."""
    within = folder if folder.exists() else folder.parent
    with _writing(folder), tempfile.TemporaryDirectory(dir=within, prefix=".") as stage:
        yield Path(stage)
        for file in [path for path in Path(stage).rglob("*") if path.is_file()]:
            (target := folder / file.relative_to(stage)).parent.mkdir(parents=True, exist_ok=True)
            os.replace(file, target)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `path` only if the block ends well."""
    target = Path(os.path.realpath(path))  # a link stays a link
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    with _writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)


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
        self.write = file.write  # type: ignore[method-assign]


def write_text(path: Path, text: str) -> None:
    write_lines(path, [text.removesuffix("\n")])


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with create(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
