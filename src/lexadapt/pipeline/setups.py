"""A setup is a folder of results with its settings: a study's main run, or one of its variants.

The rules' wildcard `study` names one, as in `open-french` or `open-french/experiments/aer/k=1`.
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from lexadapt.config.hyperparameters import Hyperparameters
from lexadapt.config.schema import Config, Study
from lexadapt.neural.transformer import TEACHER, TEACHER_SEED
from lexadapt.pipeline.data import File
from lexadapt.taggers.registry import built_in

if TYPE_CHECKING:
    from lexadapt.pipeline.plan import Plan


@dataclass(frozen=True, eq=False)
class Setup:
    plan: "Plan"
    name: str  # of the study
    subfolder: str  # under the study's; empty for its main run
    hyperparameters: Hyperparameters
    sizes: list[str]
    systems: list[str]
    seeds: list[int]
    scored_on: str = "test"
    without_dev: Callable[[str], bool] = lambda size: False

    @cached_property
    def study(self) -> Study:
        return self.plan.config.studies[self.name]

    @property
    def main(self) -> "Setup":
        return self.plan.main(self.name)

    @property
    def is_variant(self) -> bool:
        return self.subfolder.startswith("experiments/")

    @cached_property
    def path(self) -> str:
        """The wildcard `study`."""
        return "/".join(filter(None, [self.name, self.subfolder]))

    @property
    def folder(self) -> Path:
        return self.plan.root / self.name / self.subfolder

    @cached_property
    def text(self) -> str:
        """The wildcard `text`. What is learned with a study's speech is that study's alone."""
        speech = f"with-{self.name}" if self.hyperparameters.resources.speech else ""
        return "/".join(filter(None, [self.plan.text_names[self.name], speech, self.subfolder]))

    def has_written_text(self) -> bool:
        return bool(self.study.written or self.study.written_url)

    @property
    def has_text(self) -> bool:
        """Tells whether there is anything to learn from, beside ready vectors."""
        return self.has_written_text() or self.hyperparameters.resources.speech

    @property
    def draws_for_each_seed(self) -> bool:
        return self.hyperparameters.draw.is_random and self.hyperparameters.draw.seed is None

    def files(self, *entries: str) -> list[File]:
        return self.plan.data.files(self.name, entries)

    def files_of(self, key: str) -> list[File]:
        """Returns the files that a key of the study, such as `train`, names."""
        entries = getattr(self.study, key) or []
        return self.files(entries) if isinstance(entries, str) else self.files(*entries)

    @cached_property
    def earlier(self) -> list["Setup"]:
        """The setups that may lend it a file: the main run, and the variants before it."""
        setups = self.plan.setups_of(self.name)
        return list(takewhile(lambda other: other.subfolder != self.subfolder, setups))

    def seeds_of(self, system: str) -> list[int]:
        if self.draws_for_each_seed:
            return self.seeds
        if (
            system == TEACHER.name
            and system not in self.systems
            and self.hyperparameters.resources.teacher
        ):
            return [TEACHER_SEED]
        return self.seeds if self.hyperparameters.system(system).seeded else self.seeds[:1]

    def builds(self, size: str | None, system: str | None, seed: int | None = None) -> bool:
        """Tells whether its tables need this size, system and seed, if only as a first step."""
        if (size and size not in self.sizes) or (system and system not in self._trained_systems):
            return False
        return not (system and seed) or seed in self.seeds_of(system)

    @cached_property
    def _trained_systems(self) -> set[str | None]:
        parents = [built_in()[name].parent for name in self.systems if name in built_in()]
        teachers = [TEACHER.name] if self.hyperparameters.resources.teacher else []
        return {*self.systems, *parents, *teachers}


def text_names(config: Config) -> dict[str, str]:
    """Returns each study's folder under `written/`. Studies that read one text alike share it.

    The folder is named after the text. If an earlier study took that name, the study's is added.
    """
    folders: dict[str, str] = {}
    names = {}
    for name, study in config.studies.items():
        reading = _reading_of(config, name)
        if reading not in folders:
            folder = _name_of_text(study)
            while folder in folders.values():
                folder += f"-{name}"
            folders[reading] = folder
        names[name] = folders[reading]
    return names


def _reading_of(config: Config, name: str) -> str:
    """Returns all that a study says of its written text and vectors."""
    study = config.studies[name]
    entries = [*(study.written or []), study.vectors or ""]
    paths = [os.path.abspath(config.data_dir / os.path.expanduser(entry)) for entry in entries]
    pins = [study.downloads.get(entry) for entry in entries]
    cutting = [study.tokeniser, name if study.learn_tokeniser else None]
    words = config.max_words or study.max_words
    return repr([paths, pins, study.written_url, study.written_encoding, cutting, words])


def _name_of_text(study: Study) -> str:
    entry = (study.written or [study.vectors or str(study.written_url)])[0]
    is_in_data_dir = not re.match(r"[/~.]|\w+://", entry)
    part = entry.split("/")[0] if is_in_data_dir else Path(entry).name
    return found[0] if (found := re.match(r"[\w-]+", part)) else "text"
