"""What each variant of an experiment must compute, and what it can take from the study's run."""

import hashlib
from dataclasses import dataclass
from typing import Any

from lexadapt.core.settings import Settings
from lexadapt.pipeline.config import Config, Experiment, Recipe
from lexadapt.taggers.systems import SYSTEMS


def fingerprint(*settings: Settings) -> str:
    """Names the files that these settings give, so that equal settings share them."""
    return hashlib.sha256("".join(s.model_dump_json() for s in settings).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Trial:
    experiment: Experiment
    recipe: Recipe
    usual: Recipe

    def changes(self, *sections: str) -> bool:
        return any(getattr(self.recipe, name) != getattr(self.usual, name) for name in sections)

    def lexicon_names(self, has_text: bool) -> list[str]:
        """Under `lexicon/`: the study's own files, or those of a variant."""
        needs = {"vectors": ["vectors"]}
        if has_text and "bilstm" in self.experiment.systems:
            needs["contexts"] = ["contexts"]
            needs["encoder"] = ["vectors", "contexts", "pretraining"]
        return [
            f"variants/{fingerprint(*(getattr(self.recipe, s) for s in sections))}/{part}"
            if self.changes(*sections)
            else part
            for part, sections in needs.items()
        ]

    def sections(self) -> dict[str, dict[str, Any]]:
        systems = [SYSTEMS[name] for name in self.experiment.systems]
        names = {system.section for system in systems} | {"aer" for s in systems if s.refines}
        return {name: getattr(self.recipe, name).model_dump() for name in sorted(names)}

    def unchanged_runs(self) -> list[tuple[str, str]]:
        """The sizes and systems that train just as in the study's own run."""
        systems = dict.fromkeys(SYSTEMS[name].refines or name for name in self.experiment.systems)
        learned_from = {"crf": [], "bilstm": ["vectors", "contexts", "pretraining"]}
        return [
            (size, name)
            for size in self.experiment.partitions
            for name in systems
            if not self.changes("draw", SYSTEMS[name].section, *learned_from.get(name, ["vectors"]))
            # The study's Dall holds the dev files.
            and (size, self.experiment.scored_on) != ("Dall", "dev")
        ]


def plan_trials(config: Config) -> dict[tuple[str, str], Trial]:
    usual = config.recipe({})
    return {
        (name, variant): Trial(experiment, config.recipe(changes), usual)
        for name, experiment in config.experiments.items()
        for variant, changes in experiment.variants.items()
    }
