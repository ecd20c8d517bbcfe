"""From the files and folders that a user names to the files to read."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from lexadapt.core.errors import LexadaptError, raise_all
from lexadapt.io.files import STDIN, uncompressed_name

logger = logging.getLogger(__name__)

T = TypeVar("T")

# What lies beside transcripts and holds no speech. A document that may hold some, such as a .docx,
# is not listed: it is refused, so that nobody loses it unawares.
_MEDIA = (
    "wav mp3 mp4 m4a m4v flac ogg oga opus wma wmv aac aif aiff au sph webm mov avi mkv mpg mpeg"
)
_PICTURES = "png jpg jpeg gif bmp tif tiff svg"
_SETTINGS = "pfsx pfs etf dtd xsd cmdi imdi rttm pitch pitchtier formant intensity praat md5 sha256"
_SIDECAR_SUFFIXES = {f".{s}" for s in f"{_MEDIA} {_PICTURES} {_SETTINGS} model vectors".split()}
_SIDECAR_NAMES = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.\w+)*|thumbs\.db|desktop\.ini|(md5|sha\d+)sums"
)
_BACKUP = re.compile(r"(?P<original>.+)(\.(\d{3}|bak|backup|old|orig)|~)", re.IGNORECASE)


class Listing(NamedTuple):
    files: list[Path]
    named: set[Path]  # those that were given themselves, and not found in a folder
    skipped: Counter[str]  # how many files, for each reason


def list_files(paths: Iterable[Path]) -> Listing:
    """Replaces each folder with its files. A file that is reached twice is listed once."""
    paths = list(paths)
    listing = Listing([], {path for path in paths if not path.is_dir()}, Counter())
    problems, seen = [], set()
    for path in paths:
        try:
            for file in _files_of(path, listing):
                if (real := os.path.realpath(file)) not in seen:
                    seen.add(real)
                    listing.files.append(file)
        except LexadaptError as error:
            problems.append(error)
    raise_all(problems)
    return listing


def _files_of(path: Path, listing: Listing) -> list[Path]:
    if not path.is_dir():
        if path != STDIN and not path.exists():
            raise LexadaptError(f"{path}: no such file or folder")
        return [path]
    files, skipped = content_files(path)
    if not files:
        raise LexadaptError(f"{path}: the folder holds no file{' of text' if skipped else ''}")
    listing.skipped.update(skipped)
    return files


def expand(paths: Iterable[Path]) -> list[Path]:
    """Returns the files of `list_files`, and says what it skipped."""
    listing = list_files(paths)
    if listing.skipped:
        logger.info("skipped %s", describe_skipped(listing.skipped))
    return listing.files


def describe_skipped(skipped: Counter[str]) -> str:
    """Counts the skipped files in words. Each reason is a noun with `(s)` for its plural."""
    return ", ".join(counted(count, reason) for reason, count in skipped.items())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun.replace('(s)', '' if count == 1 else 's')}"


def content_files(folder: Path) -> tuple[list[Path], Counter[str]]:
    """Returns the files that are no media, sidecars or backups, and a count of those that are."""
    files, skipped = [], Counter[str]()
    for file in files_under(folder):
        backup = _BACKUP.fullmatch(file.name)
        if file.suffix.lower() in _SIDECAR_SUFFIXES or _SIDECAR_NAMES.fullmatch(file.name.lower()):
            skipped["media or sidecar file(s)"] += 1
        elif backup and (file.parent / backup["original"]).is_file():
            skipped["backup(s)"] += 1
        else:
            files.append(file)
    return files, skipped


def files_under(folder: Path) -> list[Path]:
    """Returns a folder's visible files in name order. Links are followed, each folder once."""

    def refuse(error: OSError) -> None:
        raise LexadaptError(f"{error.filename}: the folder cannot be read ({error.strerror})")

    files, visited = [], set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filter(_is_visible, folders))
        paths = (Path(parent, name) for name in names if _is_visible(name))
        # A broken link is kept, so that reading it gives an error. A pipe would block.
        files += [path for path in paths if path.is_file() or not path.exists()]
    return in_name_order(files)


def _is_visible(name: str) -> bool:
    """Hidden files are not, nor the locks of an open spreadsheet, nor what macOS adds to a zip."""
    return not name.startswith((".", "~$", "__MACOSX"))


def from_each(files: Iterable[Path], read: Callable[[Path], Iterable[T]]) -> Iterator[T]:
    """Yields what each file holds. After a bad file, the others are only checked.

    So one run names every bad file.
    """
    problems: list[LexadaptError] = []
    for file in files:
        try:
            for item in read(file):
                if not problems:
                    yield item
        except LexadaptError as error:
            problems.append(error)
    raise_all(problems)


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
    """Returns each file's stem, with as much more of its path as tells it from the others."""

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
