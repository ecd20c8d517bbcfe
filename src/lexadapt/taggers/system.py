"""What a system declares about itself. Its code is named, not imported, as some loads slowly."""

from pathlib import Path
from typing import Any, NamedTuple


class System(NamedTuple):
    name: str
    label: str  # in tables
    section: str  # of the config
    settings: str  # the section's class
    fit: str  # a `base.Fit`
    tagger: str  # a `base.Tagger`
    needs: tuple[str, ...] = ()  # the parts of a lexicon that it reads
    takes: tuple[str, ...] = ()  # of treebank, teacher, start_from and layers
    parent: str | None = None  # the system whose trained run it starts from
    fold: str | None = None  # makes what was learned independent of the lexicon
    seeded: bool = True
    gpu: bool = False  # whether it can train on one,
    tags_on_gpu: bool = False  # and tag
    threads: int = 1
    memory_mb: int = 1000
    seeds_share_work: bool = False  # so they gain nothing from running side by side
    plugin: str | None = None  # the import path of someone else's class

    @property
    def tags_in_workers(self) -> bool:
        """A plug-in may not pickle, and torch uses the cores by itself."""
        return not (self.plugin or self.tags_on_gpu)

    def modules(self, *code: str | None) -> list[str]:
        """Returns the modules of `code` and of the plug-in. An edit to one makes runs stale."""
        return [path.partition(":")[0] for path in (*code, self.plugin) if path]


class Trial(NamedTuple):
    """What to train."""

    system: System
    settings: Any
    seed: int = 1
    accelerator: str = "cpu"
    # What to train first, unless the training is handed the result.
    parent: "Trial | None" = None
    teacher: "Trial | None" = None
    loss_folder: Path | None = None  # where a network logs its loss
