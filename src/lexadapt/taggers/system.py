"""What a system declares about itself. Its code is named, not imported, as some loads slowly."""

from typing import NamedTuple


class System(NamedTuple):
    name: str
    label: str  # in tables
    section: str  # of the config
    settings: str  # the section's class
    fit: str  # a `base.Fit`
    tagger: str  # a `base.Tagger`
    needs: tuple[str, ...] = ()  # the parts of a lexicon that it reads
    takes: tuple[str, ...] = ()  # of treebank, teacher and start_from
    parent: str | None = None  # the system whose trained run it starts from
    fold: str | None = None  # makes what was learned independent of the lexicon
    seeded: bool = True
    gpu: bool = False  # whether it can train on one,
    tags_on_gpu: bool = False  # and tag
    threads: int = 1
    memory_mb: int = 1000
    memory_per_input_mb: int = 3
    minutes: int = 10  # to train a seed
    seeds_share_work: bool = False  # so they gain nothing from running side by side
    plugin: str | None = None  # the import path of someone else's class

    def modules(self, *code: str | None) -> list[str]:
        """Those of `code`, and the plug-in's: an edit to one makes the results stale."""
        return [path.partition(":")[0] for path in (*code, self.plugin) if path]
