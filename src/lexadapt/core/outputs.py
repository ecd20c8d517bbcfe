"""Writing files whole or not at all."""

import io
import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import COMPRESSORS, STDIN
from lexadapt.core.folders import list_files

STDOUT = Path("-")


def is_stream(path: Path) -> bool:
    """Tells standard output, a device such as /dev/null or a pipe from a file that we replace."""
    return path == STDOUT or (path.exists() and not (path.is_file() or path.is_dir()))


def check_output(output: Path, inputs: Iterable[Path | None], folder: bool = False) -> None:
    """Refuses an output that cannot be written: before the long work, not after it."""
    if is_stream(output):
        if folder:
            raise LexadaptError(f"the output must be a folder, not {output}")
        return
    files = list_files(filter(None, inputs)).files
    if output.resolve() in {path.resolve() for path in files if path != STDIN}:
        raise LexadaptError(f"{output} is an input too, and would be lost: choose another output")
    if output.exists() and output.is_dir() != folder:
        raise LexadaptError(f"{output}: the output must be a {'folder' if folder else 'file'}")
    with _writing(output):
        within = output if output.is_dir() else output.resolve().parent
        within.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=within).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be written ({error.strerror or error})") from error


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Yields a hidden folder, whose files move into `folder` only if the block ends well."""
    within = folder if folder.exists() else folder.parent
    with _writing(folder), tempfile.TemporaryDirectory(dir=within, prefix=".") as stage:
        yield Path(stage)
        for file in [path for path in Path(stage).rglob("*") if path.is_file()]:
            with atomic(folder / file.relative_to(stage)) as partial:
                shutil.move(file, partial)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yields a hidden path to write to, which becomes `path` only if the block ends well."""
    target = Path(os.path.realpath(path))  # a link stays a link
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    with _writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():
                partial.touch(0o600)  # so that a private file is private meanwhile too
            yield partial
            if target.exists():
                shutil.copymode(target, partial)
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def create(path: Path) -> Iterator[IO[bytes]]:
    """Yields an atomic file, compressed as its extension says; standard output for `-`."""
    if path == STDOUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if is_stream(path):
        with _writing(path), path.open("wb") as file:
            yield file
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
