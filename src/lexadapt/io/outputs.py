"""Writing files whole or not at all."""

import io
import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import COMPRESSORS, STDIN
from lexadapt.io.folders import list_files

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
        with scratch_folder(within):
            pass


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexadaptError(f"{path}: cannot be written ({error.strerror or error})") from error


@contextmanager
def scratch_folder(parent: Path | None) -> Iterator[Path]:
    """Yields a hidden folder, and then deletes it. Without a parent, it lies in the system's.

    On Windows, `tempfile` tries for ever in a folder that cannot be written.
    """
    folder = Path(parent or tempfile.gettempdir(), f".{uuid.uuid4().hex}").absolute()
    with _writing(folder.parent):
        folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def atomic(path: Path, place_for: Callable[[Path], Path] = Path) -> Iterator[Path]:
    """Yields a hidden path to write to, which becomes `path` only if the block ends well.

    At the last moment, `place_for` may name another place for it.
    """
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
            os.replace(partial, place_for(target))
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def create(path: Path, place_for: Callable[[Path], Path] = Path) -> Iterator[IO[bytes]]:
    """Yields an atomic file, compressed as its extension says; standard output for `-`."""
    if path == STDOUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if is_stream(path):
        with _writing(path), path.open("wb") as file:
            yield file
        return
    with atomic(path, place_for) as partial, partial.open("wb") as file:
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
