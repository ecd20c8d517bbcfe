"""The base class of other people's taggers. docs/extending.md has an example."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from lexadapt.taggers.system import System

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Plugin(ABC):
    """A user's tagger. One object is fitted, and another loads its folder, and tags."""

    label: ClassVar[str | None] = None  # in tables; by default, its name
    defaults: ClassVar[Mapping[str, Any]] = {}  # of its settings
    seeded: ClassVar[bool] = True  # False trains it once, whatever the number of seeds
    needs_vectors: ClassVar[bool] = False
    learns_layers: ClassVar[bool] = False  # True calls for `fit_layers` and `annotate` too
    gpu: ClassVar[bool] = False  # whether it can use one
    # The files or folders that it reads. `{name}` stands for that setting's value.
    files: ClassVar[Sequence[str]] = ()
    threads: ClassVar[int] = 1
    memory_mb: ClassVar[int] = 2000

    # Set before `fit` and before `load`.
    settings: dict[str, Any]
    vectors: "KeyedVectors | None"
    seed: int
    accelerator: str

    @abstractmethod
    def fit(self, sentences: list[list[tuple[str, str]]], folder: Path) -> None:
        """Train on lists of (word, tag), and save the model in the empty `folder`."""

    @abstractmethod
    def load(self, folder: Path) -> None:
        """Open what `fit` saved."""

    @abstractmethod
    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        """A tag for each word."""

    def fit_layers(self, sentences: list[dict[str, list[Any]]], folder: Path) -> None:
        """Is called in place of `fit` if layers are asked for.

        A sentence has `words`, `tags` and a list for each layer, with None for what is not
        annotated.
        """
        raise NotImplementedError

    def annotate(self, sentences: list[list[str]]) -> list[dict[str, list[Any]]]:
        """Returns `tags` and a list for each layer, for each sentence."""
        raise NotImplementedError

    @classmethod
    def _declare(cls, name: str, path: str) -> System:
        return System(
            name,
            cls.label or name,
            section="plugins",
            settings="lexadapt.plugins.settings:PluginSettings",
            fit="lexadapt.plugins.adapter:fit",
            tagger="lexadapt.plugins.adapter:PluginTagger",
            needs=("space",) if cls.needs_vectors else (),
            takes=("layers",) if cls.learns_layers else (),
            seeded=cls.seeded,
            gpu=cls.gpu,
            tags_on_gpu=cls.gpu,
            threads=cls.threads,
            memory_mb=cls.memory_mb,
            plugin=path,
        )
