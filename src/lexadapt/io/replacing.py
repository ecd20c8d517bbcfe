"""Which existing files a command may replace: only its own output, as it left it.

A text file cannot show whether someone corrected it since. So we note each output's checksum in the
user's state folder, as the name of an empty file. A file with no such note is someone's work.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import open_bytes, relative_path


def would_lose(output: Path) -> bool:
    """Tells whether writing to this path would replace anything."""
    return output != Path("-") and output.is_file() and output.stat().st_size > 0


class Guard:
    """Someone may save a correction to an output while the long work runs. Neither is then lost."""

    def __init__(self, outputs: Iterable[Path]) -> None:
        self._stamps = {os.path.realpath(path): _stamp(path) for path in outputs}
        self._aside: Path | None = None

    def place_for(self, output: Path) -> Path:
        """Returns the output or, if that was changed meanwhile, a free name beside it."""
        self._aside = None
        if _stamp(output) not in (None, self._stamps[os.path.realpath(output)]):
            names = (output.with_name(f"new{number}-{output.name}") for number in count(1))
            self._aside = next(name for name in names if not name.exists())
        return self._aside or output

    def report(self, output: Path) -> None:
        if self._aside:
            raise LexadaptError(
                f"{output} was changed during the work, so it was left as it is. The new output is "
                f"{self._aside}"
            )


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if would_lose(path) else None


def refusal(output: Path, cause: str) -> LexadaptError:
    return LexadaptError(f"{output} exists, and {cause}. Choose another name, or pass --force")


def check_unchanged(output: Path, command: str, force: bool) -> None:
    if not force and would_lose(output) and not is_output_of(command, output):
        raise refusal(output, f"is not as `{command}` wrote it")


def is_output_of(command: str, output: Path, source: Path | None = None) -> bool:
    """Tells whether the command wrote this file and, if a `source` is given, from that input."""
    try:
        return _note(command, digest_of(output), output, source).exists()
    except LexadaptError:  # such as a file that is not compressed as its name says
        return False


def remember(command: str, digest: str, output: Path, source: Path | None = None) -> None:
    with suppress(OSError):  # then a rerun needs --force
        for note in {_note(command, digest, output, None), _note(command, digest, output, source)}:
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()


def remember_file(command: str, output: Path) -> None:
    if would_lose(output):
        remember(command, digest_of(output), output)


def digest_of(output: Path) -> str:
    with open_bytes(output) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]


def _note(command: str, digest: str, output: Path, source: Path | None) -> Path:
    from platformdirs import user_state_path

    # Relative, so that a project's folder can be moved.
    origin = relative_path(source.resolve(), output.resolve().parent) if source else ""
    name = hashlib.sha256(os.fsencode(f"{command} {digest} {origin}")).hexdigest()[:32]
    return user_state_path("lexadapt") / "outputs" / name
