"""Paths for gensim and CRFsuite, which hand their UTF-8 bytes to C. Windows misreads an accent."""

import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

_WORKING_FOLDER = threading.Lock()  # which all threads share


@contextmanager
def in_ascii(path: Path) -> Iterator[str]:
    """Yields a name in ASCII for a file with such a name, whatever its folder is called."""
    if str(path).isascii():
        yield str(path)
        return
    with _WORKING_FOLDER, chdir(path.parent):
        yield path.name
