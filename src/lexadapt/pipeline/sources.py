"""The source files that a job depends on, so that an edit reruns what it affects and no more."""

import hashlib
import re
from functools import cache
from pathlib import Path

from lexadapt.core.project import PACKAGE

_IMPORT = re.compile(r"^\s*from (lexadapt[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)


@cache
def source_digest(*modules: str) -> str:
    digest = hashlib.sha256()
    for path in source_files(*modules):
        digest.update(path.read_bytes())
        if (data := path.with_suffix(".tsv")).exists():
            digest.update(data.read_bytes())
    return digest.hexdigest()[:12]


def source_files(*modules: str) -> list[Path]:
    """The files of these modules, and of all of ours that they import, directly or not."""
    seen: set[Path] = set()
    pending = [_file(module) for module in modules]
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += _imported(path)
    return sorted(seen)


def _file(module: str) -> Path:
    """Takes `lexadapt.a.b` or `lexadapt.a.b:name`."""
    return PACKAGE.joinpath(*module.partition(":")[0].split(".")[1:]).with_suffix(".py")


@cache
def _imported(path: Path) -> list[Path]:
    modules = []
    for module, wrapped, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", wrapped + names))]
    return [file for file in map(_file, modules) if file.is_file()]
