"""A folder that another library wrote, kept inside one of our archives."""

import tempfile
from pathlib import Path

import numpy as np

from lexadapt.io.archive import State


def pack(folder: Path) -> State:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    arrays = {str(number): np.fromfile(path, np.uint8) for number, path in enumerate(files)}
    return State({"names": [path.relative_to(folder).as_posix() for path in files]}, arrays)


def unpack(state: State) -> "tempfile.TemporaryDirectory[str]":
    folder = tempfile.TemporaryDirectory()
    root = Path(folder.name).resolve()
    for number, name in enumerate(state.strings("names")):
        if not (path := (root / name).resolve()).is_relative_to(root):
            raise ValueError("a stored file lies outside its folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        state.arrays[str(number)].tofile(path)
    return folder
