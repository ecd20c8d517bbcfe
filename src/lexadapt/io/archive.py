"""The container of stored vectors, runs and models: a zip of JSON and arrays, with no pickle."""

import gzip
import json
import math
import shutil
import tokenize
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

import numpy as np

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.limits import LARGEST_NUMBER, MAX_EXPANSION
from lexadapt.io.files import describe, seekable
from lexadapt.io.outputs import create, is_stream
from lexadapt.io.replacing import refusal, would_lose
from lexadapt.io.zips import ZIP_DAMAGE

FORMAT_VERSION = 5
_MANIFEST = "lexadapt.json"
_ALWAYS_SMALL = 1 << 22

DAMAGE = (*ZIP_DAMAGE, tokenize.TokenError)  # NumPy tokenises an array's header


@dataclass
class State:
    """Anything stored: JSON values, arrays, and named parts of the same kind."""

    values: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    parts: dict[str, Self] = field(default_factory=dict)
    format: int = FORMAT_VERSION  # of the file that it was read from

    def array(self, name: str, *shape: int | None, kinds: str = "f") -> np.ndarray:
        """An array that must have this shape; None stands for any length."""
        array = self.arrays[name]
        fits = all(want in (None, size) for want, size in zip(shape, array.shape, strict=True))
        if not fits or array.dtype.kind not in kinds:
            raise ValueError(f"{name} is {array.dtype} of shape {array.shape}, not {shape}")
        return array

    def strings(self, name: str) -> list[str]:
        values = self.values[name]
        if not isinstance(values, list) or not set(map(type, values)) <= {str}:
            raise ValueError(f"{name} is no list of strings")
        return values


def save(state: State, path: Path, kind: str) -> None:
    with create(path) as stream, zipfile.ZipFile(_for_zip(stream, path), "w") as archive:
        manifest = {"kind": kind, "format": FORMAT_VERSION, **_write(state, archive, "")}
        # A bare ZipInfo has a fixed date, so equal contents give equal files.
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest, separators=(",", ":")))


class _Forwards:
    """Hides `seek`, which a compressed stream or a device offers but cannot do backwards."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.write, self.flush = stream.write, stream.flush


def _for_zip(stream: IO[bytes], path: Path) -> Any:
    return _Forwards(stream) if is_stream(path) or isinstance(stream, gzip.GzipFile) else stream


def check_replaceable(path: Path, kind: str, force: bool) -> None:
    """Refuses an output that exists, unless it is an archive of ours of this kind."""
    if force or not would_lose(path):
        return
    with (
        suppress(LexadaptError, *DAMAGE),
        seekable(path) as stream,
        zipfile.ZipFile(stream) as archive,
    ):
        if json.loads(archive.read(_MANIFEST))["kind"] == kind:
            return
    raise refusal(path, f"is not a lexadapt {kind} file")


def join(parts: Mapping[str, Path], path: Path, kind: str) -> None:
    """Writes an archive whose parts are these archives, without holding them in memory."""
    manifests = {}
    with create(path) as stream, zipfile.ZipFile(stream, "w") as joined:
        for name, source in parts.items():
            with zipfile.ZipFile(source) as archive:
                manifests[name] = json.loads(archive.read(_MANIFEST))
                for member in sorted(set(archive.namelist()) - {_MANIFEST}):
                    entry = zipfile.ZipInfo(f"{name}/{member}")
                    with (
                        archive.open(member) as old,
                        joined.open(entry, "w", force_zip64=True) as new,
                    ):
                        shutil.copyfileobj(old, new)
        manifest = {"kind": kind, "format": FORMAT_VERSION, "values": {}, "arrays": []}
        joined.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest | {"parts": manifests}))


def load(path: Path, kind: str, part: str | None = None) -> State:
    """Returns the archive's contents, or only one of its parts."""
    with seekable(path) as stream:
        found, state = read(stream, path, kind, part)
    if found != kind:
        raise LexadaptError(f"{describe(path)}: a {found} file, not a {kind} file")
    return state


def read(
    stream: IO[bytes], path: Path, expected: str, part: str | None = None
) -> tuple[str, State]:
    """Returns the archive's kind and contents."""
    with damage_reported(path, expected), zipfile.ZipFile(stream) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_EXPANSION * stream.seek(0, 2) + _ALWAYS_SMALL:
            raise ValueError(f"it unpacks to over the limit of {MAX_EXPANSION} times its size")
        with archive.open(_MANIFEST) as member:
            manifest = json.loads(member.read(unpacked), parse_constant=int)
        if manifest["format"] > FORMAT_VERSION:
            raise LexadaptError(
                f"{describe(path)}: written by a newer lexadapt (format {manifest['format']}; "
                f"this version reads up to {FORMAT_VERSION}). Upgrade lexadapt to open it"
            )
        node, folder = (manifest["parts"][part], f"{part}/") if part else (manifest, "")
        state = _read(node, archive, folder)
        state.format = manifest["format"]
        return str(manifest["kind"])[:20], state


@contextmanager
def damage_reported(path: Path, kind: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = shown(str(error)) if isinstance(error, KeyError) else str(error)[:200]
        raise LexadaptError(
            f"{describe(path)}: damaged, or not a lexadapt {kind} file ({cause})"
        ) from error


def _write(state: State, archive: zipfile.ZipFile, folder: str) -> dict[str, Any]:
    for name, array in state.arrays.items():
        entry = zipfile.ZipInfo(f"{folder}{name}.npy")
        if _is_worth_deflating(array):
            entry.compress_type = zipfile.ZIP_DEFLATED
        with archive.open(entry, "w", force_zip64=True) as member:
            np.save(member, array, allow_pickle=False)
    parts = {name: _write(part, archive, f"{folder}{name}/") for name, part in state.parts.items()}
    return {"values": state.values, "arrays": list(state.arrays), "parts": parts}


def _is_worth_deflating(array: np.ndarray) -> bool:
    """Rounded tables are, unless they shrink so far that reading would refuse them."""
    return array.dtype == np.int8 and 3 * len(zlib.compress(array.tobytes(), 1)) > array.size


def _read(node: dict[str, Any], archive: zipfile.ZipFile, folder: str) -> State:
    names = dict.fromkeys(node["arrays"])
    arrays = {name: _read_array(archive, f"{folder}{name}.npy") for name in names}
    parts = {name: _read(part, archive, f"{folder}{name}/") for name, part in node["parts"].items()}
    return State(dict(node["values"]), arrays, parts)


def _read_array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if dtype.kind not in "fiub":
            raise ValueError(f"{name} holds no numbers; a pickle is never opened")
        # Before NumPy allocates what the header asks for. Reading to the end checks the CRC.
        if member.tell() + math.prod(shape) * dtype.itemsize != archive.getinfo(name).file_size:
            raise ValueError(f"{name} is not as long as its shape says")
        member.seek(0)
        array = np.lib.format.read_array(member, allow_pickle=False)
    is_float = dtype.kind == "f" and array.size
    if is_float and not max(float(array.max()), -float(array.min())) <= LARGEST_NUMBER:
        raise ValueError(f"{name} holds NaN or a huge number")
    return array
