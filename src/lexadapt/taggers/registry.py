"""Finds systems by name: built in, from entry points, or named by a config."""

import os
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import resolve_name

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.taggers.plugin import Plugin
from lexadapt.taggers.system import System

BEST = "bilstm"
ENTRY_POINTS = "lexadapt.taggers"
# By name, so that an edit to one system does not make the results of the others stale.
_PACKAGES = ("paper.crf", "paper.window", "neural.bilstm", "neural.transformer")


@cache
def built_in() -> dict[str, System]:
    packages = (import_module(f"lexadapt.{name}") for name in _PACKAGES)
    return {system.name: system for package in packages for system in package.SYSTEMS}


def find_system(name: str, paths: Mapping[str, str] | None = None) -> System:
    """`paths` gives the import path of each plug-in that the config names."""
    if name in built_in():
        return built_in()[name]
    from importlib.metadata import entry_points

    known = {point.name: point.value for point in entry_points(group=ENTRY_POINTS)}
    known |= paths or {}
    if name not in known:
        raise LexadaptError(
            f"unknown system {shown(name)}: choose from {', '.join([*built_in(), *known])}. "
            "A plug-in must be installed, or named under `plugins` in the config"
        )
    return _declared(name, known[name])


def import_plugin(path: str) -> type[Plugin]:
    """The working folder is searched last, as a study's plug-ins lie there."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = resolve_name(path)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise LexadaptError(f"the plug-in {path} cannot be imported ({error})") from error
    if not (isinstance(found, type) and issubclass(found, Plugin)):
        raise LexadaptError(f"{path} is no subclass of lexadapt.Plugin: write module:Class")
    return found


def _declared(name: str, path: str) -> System:
    plugin = import_plugin(path)
    return plugin._declare(name, f"{plugin.__module__}:{plugin.__qualname__}")
