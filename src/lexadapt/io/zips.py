"""Other people's zip files."""

import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexadapt.core.limits import LARGEST_DOCUMENT
from lexadapt.io.files import seekable

# What reading a damaged zip, or using its contents, can raise.
ZIP_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, RuntimeError, SyntaxError, MemoryError),
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError),
)


def check_members(stream: IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(stream)
    if any(member.file_size > LARGEST_DOCUMENT for member in archive.infolist()):
        raise ValueError(f"a part of it passes the limit of {LARGEST_DOCUMENT >> 20} MB")
    return archive


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    with seekable(path) as stream, check_members(stream) as archive:
        yield archive
