"""Training someone else's tagger."""

from functools import partial
from pathlib import Path

from lexadapt.paper.tasks import TaskName
from lexadapt.pipeline.jobs.layered import train_layered
from lexadapt.pipeline.jobs.seeds import Housekeeping, read_data, train_seeds
from lexadapt.plugins.settings import PluginSettings
from lexadapt.taggers.system import System, Trial


def train(
    train: Path,
    runs: Path,
    system: System,
    settings: PluginSettings,
    accelerator: str,
    layers: list[str],
    hides_layers: bool,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
    vectors: Path | None = None,
) -> None:
    trial = Trial(system, settings, accelerator=accelerator)
    read = partial(read_data, train=train, task=task, lexicon=[vectors])
    train_seed = partial(train_layered, read, layers=layers, hides_layers=hides_layers)
    train_seeds(trial, train_seed, seeds, threads, housekeeping, runs)
