"""Part-of-speech tagging of speech from little tagged data.

The public API is what this module exports. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexadapt.core.errors import LexadaptError

if TYPE_CHECKING:
    from lexadapt.api.evaluate import evaluate
    from lexadapt.api.measure import measure
    from lexadapt.api.model import Model, Word, load
    from lexadapt.api.starter import starter
    from lexadapt.api.training import embed, train
    from lexadapt.api.turns import Turn, read_turns
    from lexadapt.api.vectors import adapt
    from lexadapt.taggers.plugin import Plugin

__version__ = "0.2.0"
__all__ = [
    "LexadaptError",
    "Model",
    "Plugin",
    "Turn",
    "Word",
    "adapt",
    "embed",
    "evaluate",
    "load",
    "measure",
    "read_turns",
    "starter",
    "train",
]

_HOMES = {
    "api.model": ("Model", "Word", "load"),
    "api.evaluate": ("evaluate",),
    "api.measure": ("measure",),
    "api.starter": ("starter",),
    "api.training": ("embed", "train"),
    "api.turns": ("Turn", "read_turns"),
    "api.vectors": ("adapt",),
    "taggers.plugin": ("Plugin",),
}


def __getattr__(name: str) -> Any:
    # On first use, so that `lexadapt --help` and a dry run load no numerical library.
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"lexadapt.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
