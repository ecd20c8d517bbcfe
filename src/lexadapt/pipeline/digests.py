"""Fingerprints of what files and code hold. Their names, times and comments do not count."""

import ast
import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PACKAGE
from lexadapt.io.files import sha256
from lexadapt.io.outputs import write_text


def fingerprint(value: Any) -> str:
    """Returns a short digest of any JSON value."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@cache
def version_of(library: str) -> str | None:
    """Returns None if it is not installed."""
    return next((found.version for found in metadata.distributions(name=library)), None)


class _Module(NamedTuple):
    digest: str
    neighbours: list[str]  # what it imports from the same package or folder
    outsiders: list[str]  # the top names of all else that it imports


class Digests:
    """`memo` remembers them by size and time of change, so that a large dump is read once."""

    def __init__(self, memo: Path | None = None) -> None:
        self._memo, self._is_changed = memo, False
        self._known: dict[str, list[Any]] = {}
        self._modules: dict[str, _Module] = {}
        self._code: dict[tuple[str, ...], str] = {}
        with suppress(OSError, ValueError):
            self._known = json.loads(memo.read_text()) if memo else {}

    def save(self) -> None:
        if self._memo and self._is_changed:
            with suppress(LexadaptError):  # it only saves time
                write_text(self._memo, json.dumps(self._known))
            self._is_changed = False

    def of_file(self, path: Path) -> str:
        return self.remembered("file", path, sha256)

    def of_code(self, *modules: str) -> str:
        """Covers these modules, and all that they import from the same package or folder."""
        if modules not in self._code:
            names = sorted(self.closure(*modules))
            self._code[modules] = fingerprint([(n, self._module(n).digest) for n in names])
        return self._code[modules]

    def arguments_of(self, function: str) -> list[str]:
        """Reads the arguments of `module:name` from its source, as importing it may take long."""
        module, _, name = function.partition(":")
        functions = self.remembered("functions", _locate(module)[1], _read_functions)
        if name not in functions:
            raise LexadaptError(f"{module} has no function `{name}`")
        return functions[name]

    def libraries_of(self, module: str) -> list[str]:
        """Returns the installed libraries that someone else's module imports."""
        imported = {name for part in self.closure(module) for name in self._module(part).outsiders}
        imported -= {PACKAGE.name, *sys.stdlib_module_names}
        return sorted({library for name in imported for library in _libraries().get(name, ())})

    def closure(self, *modules: str) -> set[str]:
        seen: set[str] = set()
        pending = list(modules)
        while pending:
            name = pending.pop()
            # Our top module holds only the version number and the list of public names.
            if name not in seen and name != PACKAGE.name:
                seen.add(name)
                pending += self._module(name).neighbours
        return seen

    def remembered(self, kind: str, path: Path, compute: Callable[[Path], Any]) -> Any:
        """Returns `compute(path)`, which is called again only once the file has changed."""
        status, key = path.stat(), f"{kind} {os.path.abspath(path)}"
        # The time of change too, as an edit may restore the time of modification.
        stamp = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        if self._known.get(key, [None])[0] != stamp:
            self._known[key], self._is_changed = [stamp, compute(path)], True
        return self._known[key][1]

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            root, path = _locate(name)
            digest, imported = self.remembered(name, path, lambda file: _read_module(file, name))
            if (table := path.with_suffix(".tsv")).exists():
                digest += self.of_file(table)
            # Beside a plug-in in site-packages lie other people's libraries.
            is_installed = root.name in ("site-packages", "dist-packages") or root == PACKAGE.parent
            neighbours, outsiders = [], []
            for other in filter(None, [*imported, name.rpartition(".")[0]]):
                top = other.split(".")[0]
                if (top == name.split(".")[0] or not is_installed) and _file(root, other):
                    neighbours.append(other)
                else:
                    outsiders.append(top)
            self._modules[name] = _Module(digest, neighbours, outsiders)
        return self._modules[name]


_libraries = cache(metadata.packages_distributions)


def _file(root: Path, module: str) -> Path | None:
    base = os.path.join(root, *module.split("."))
    return next((Path(p) for p in (f"{base}.py", f"{base}/__init__.py") if os.path.isfile(p)), None)


def _locate(module: str) -> tuple[Path, Path]:
    """Returns the folder that holds a module's top package, and the module's file."""
    if module.split(".")[0] == PACKAGE.name and (path := _file(PACKAGE.parent, module)):
        return PACKAGE.parent, path
    spec = None
    with suppress(ImportError):  # of a package that would hold it
        spec = find_spec(module)
    if not spec or not (spec.origin or "").endswith(".py"):
        raise LexadaptError(f"the source of {module} cannot be found")
    path = Path(str(spec.origin))
    named = path.parent if path.name == "__init__.py" else path  # what the module's name ends in
    return named.parents[module.count(".")], path


def _parse(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise LexadaptError(f"{path}, line {error.lineno}: {error.msg}") from error


def _read_functions(path: Path) -> dict[str, list[str]]:
    return {
        node.name: [argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)]
        for node in _parse(path).body
        if isinstance(node, ast.FunctionDef)
    }


def _read_module(path: Path, name: str) -> tuple[str, list[str]]:
    """The digest of its syntax, and all that it may import, however late."""
    tree = _parse(path)
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    imported = list(_strip(tree, package))
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest(), imported


def _strip(node: ast.AST, package: str) -> Iterator[str]:
    """Removes docstrings and what only a type checker runs, and yields the imports."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield (module := resolve_name("." * node.level + (node.module or ""), package))
        yield from (f"{module}.{alias.name}" for alias in node.names)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        if isinstance(block := getattr(node, field, None), list):
            block[:] = [statement for statement in block if not _is_inert(statement)]
            for statement in block:
                yield from _strip(statement, package)


def _is_inert(node: ast.AST) -> bool:
    if isinstance(node, ast.If):
        return (
            isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING" and not node.orelse
        )
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
