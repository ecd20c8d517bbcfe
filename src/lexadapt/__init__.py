"""Part-of-speech tagging of speech from little tagged data.

The public API is what this module exports. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexadapt.core.errors import LexadaptError

if TYPE_CHECKING:
    from lexadapt.api import Model, adapt, load, train

__version__ = "0.1.0"
__all__ = ["LexadaptError", "Model", "adapt", "load", "train"]


def __getattr__(name: str) -> Any:
    # On first use, so that `lexadapt --help` and a dry run load no numerical library.
    if name in __all__:
        return getattr(import_module("lexadapt.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
