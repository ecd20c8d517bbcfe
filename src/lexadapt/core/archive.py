"""The container of stored vectors, runs and models: a zip of JSON and arrays, with no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import atomic

FORMAT_VERSION = 1
_MANIFEST = "lexadapt.json"


@dataclass
class State:
    """Anything stored: JSON values, arrays, and named parts of the same kind."""

    values: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    parts: dict[str, Self] = field(default_factory=dict)


def save(state: State, path: Path, kind: str) -> None:
    with atomic(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        manifest = {"kind": kind, "format": FORMAT_VERSION, **_write(state, archive, "")}
        # A bare ZipInfo has a fixed date, so equal contents give equal files.
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest))


def kind_of(path: Path) -> str:
    with _open(path, "model or vectors") as (_, manifest):
        return manifest["kind"]


def load(path: Path, kind: str) -> State:
    with _open(path, kind) as (archive, manifest):
        if manifest["kind"] != kind:
            raise LexadaptError(f"{path}: a {manifest['kind']} file, not a {kind} file")
        return _read(manifest, archive, "")


@contextmanager
def _open(path: Path, kind: str) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT_VERSION:
                raise LexadaptError(
                    f"{path}: written by a newer lexadapt (format {manifest['format']}; this "
                    f"version reads up to {FORMAT_VERSION}). Upgrade lexadapt to open it"
                )
            yield archive, manifest
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise LexadaptError(f"{path}: cannot be read ({error.strerror})") from error
    except _DAMAGE as error:
        raise LexadaptError(f"{path}: damaged, or not a lexadapt {kind} file ({error})") from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError),
    *(KeyError, TypeError, ValueError, MemoryError),
)


def _write(state: State, archive: zipfile.ZipFile, folder: str) -> dict[str, Any]:
    for name, array in state.arrays.items():
        with archive.open(zipfile.ZipInfo(f"{folder}{name}.npy"), "w", force_zip64=True) as member:
            np.save(member, array, allow_pickle=False)
    parts = {name: _write(part, archive, f"{folder}{name}/") for name, part in state.parts.items()}
    return {"values": state.values, "arrays": list(state.arrays), "parts": parts}


def _read(node: dict[str, Any], archive: zipfile.ZipFile, folder: str) -> State:
    arrays = {}
    for name in node["arrays"]:
        with archive.open(f"{folder}{name}.npy") as member:
            # Reading to the end checks the CRC before numpy trusts the array's header.
            while member.read(1 << 24):
                pass
            member.seek(0)
            arrays[name] = np.lib.format.read_array(member, allow_pickle=False)
    parts = {name: _read(part, archive, f"{folder}{name}/") for name, part in node["parts"].items()}
    return State(node["values"], arrays, parts)
