"""A run's checked config, and the setups that the rules' wildcards name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.data import Data, choose_studies, download_folder
from lexadapt.pipeline.digests import Digests
from lexadapt.pipeline.patterns import literal_folder
from lexadapt.pipeline.setups import Setup, text_names


class Plan:
    def __init__(
        self, config: Config, config_files: Sequence[Path], scratch: Path, cores: int = 1
    ) -> None:
        """`config_files` are the user's, and `scratch` may be deleted between runs."""
        self.config, self.config_files = config, config_files
        self.scratch, self.cores = scratch, cores
        self.studies, self.reason = choose_studies(config)
        self.root = literal_folder(config.results_dir, scratch)
        downloads = download_folder(config)
        if downloads == Path():  # a rule for `./file` would not match `file`
            downloads = Path.cwd()
        self.downloads = literal_folder(downloads, scratch)
        self.digests = Digests(scratch / "digests.json")
        self.data = Data(config, self.digests, self.downloads)
        self.text_names = text_names(config)
        self._setups: dict[str, Setup] = {}

    def setup(self, folder: str) -> Setup:
        """Returns the setup that the wildcard `study` names."""
        if folder not in self._setups:
            self._setups[folder] = self._make_setup(folder)
        return self._setups[folder]

    def main(self, study: str) -> Setup:
        return self.setup(study)

    def variant(self, study: str, experiment: str, label: str) -> Setup:
        return self.setup(f"{study}/experiments/{experiment}/{label}")

    def with_seed(self, study: str, seed: int) -> Setup:
        """Returns the main run's settings, with one seed more."""
        return self.setup(f"{study}/seed{seed}")

    def setup_of_text(self, text: str) -> Setup:
        """Returns the first setup whose folder under `written/` the wildcard `text` names."""
        for study, name in self.text_names.items():
            if text.partition("/")[0] == name:
                for setup in self.setups_of(study):
                    if setup.text == text:
                        return setup
        raise LexadaptError(f"no study of this config learns from written text in {text}")

    def setups_of(self, study: str) -> Iterator[Setup]:
        """Yields the study's main run and then its variants, in the order of the config."""
        yield self.main(study)
        for name, experiment in self.config.experiments.items():
            for label in experiment.variants:
                yield self.variant(study, name, label)

    def _make_setup(self, folder: str) -> Setup:
        config = self.config
        study, _, subfolder = folder.partition("/")
        if not subfolder:
            seeds = _first_seeds(config.seeds or config.studies[study].seeds)
            hyperparameters = config.hyperparameters({}, study)
            return Setup(self, study, "", hyperparameters, config.partitions, config.systems, seeds)
        if seed := re.fullmatch(r"seed(\d+)", subfolder):
            return replace(self.main(study), subfolder=subfolder, seeds=[int(seed[1])])
        _, name, label = subfolder.split("/")
        experiment = config.experiments.get(name)
        if not experiment or label not in experiment.variants:
            raise LexadaptError(f"there is no experiment {name} with a variant {label}")
        variant = experiment.variants[label]
        count = variant.seeds or experiment.seeds
        return Setup(
            self,
            study,
            subfolder,
            config.hyperparameters(variant.changes(study), study),
            variant.partitions or experiment.partitions,
            variant.systems or experiment.systems,
            self.main(study).seeds if count == "study" else _first_seeds(count),
            experiment.scored_on,
            experiment.leaves_out_dev,
        )


def _first_seeds(count: int) -> list[int]:
    return list(range(1, count + 1))
