"""Names and paths as Snakemake must be given them, since it reads patterns into both."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lexadapt.pipeline.digests import fingerprint

# What Snakemake would take for a wildcard, or for a variable such as <results>.
_PATTERN_SIGNS = re.compile(r"[{}<>]")


def any_of(names: Iterable[str]) -> str:
    """Returns a wildcard's constraint to these names. With none, it matches nothing."""
    # A constraint may hold no brace either, so a dot stands for each.
    escaped = [".".join(map(re.escape, _PATTERN_SIGNS.split(name))) for name in names]
    return f"(?:{'|'.join(escaped) or '(?!)'})"


def none_of(names: Iterable[str]) -> str:
    """Returns a wildcard's constraint to any one file or folder name but these."""
    return f"(?!{any_of(names)}(?:/|$))[^/]+"


def literal_folder(folder: Path, scratch: Path) -> Path:
    """Returns `literal_path` of a folder that jobs will write to."""
    if _PATTERN_SIGNS.search(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    return literal_path(folder, scratch)


def literal_path(path: Path, scratch: Path) -> Path:
    """Returns the path or, if Snakemake would read a pattern into it, a link to it."""
    if not _PATTERN_SIGNS.search(str(path)):
        return path
    target = os.path.abspath(path)
    link = scratch / "links" / fingerprint(target) / _PATTERN_SIGNS.sub("_", path.name)
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(target, target_is_directory=path.is_dir())
    return link
