"""Training the paper's network, with its word vectors frozen or refined, and AER."""

from functools import partial
from pathlib import Path

from lexadapt.paper.tasks import TaskName
from lexadapt.paper.window import AER, ER, NN
from lexadapt.paper.window.settings import AerSettings, WindowSettings
from lexadapt.pipeline.jobs.passed_on import notes_of
from lexadapt.pipeline.jobs.seeds import Housekeeping, read_data, train_seeds, train_tag
from lexadapt.taggers.system import Trial


def train(
    train: Path,
    vectors: Path,
    runs: Path,
    losses: Path,
    refine: bool,
    settings: WindowSettings,
    accelerator: str,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
) -> None:
    trial = Trial(ER if refine else NN, settings, accelerator=accelerator, loss_folder=losses)
    read = partial(read_data, train=train, task=task, lexicon=[vectors])
    train_seeds(trial, partial(train_tag, read), seeds, threads, housekeeping, runs)


def carry(
    train: Path,
    vectors: Path,
    parent: Path,
    runs: Path,
    settings: AerSettings,
    accelerator: str,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
) -> None:
    """Takes the runs of NN+ER as `parent`, and moves the words that they never saw."""
    trial = Trial(AER, settings, accelerator=accelerator)
    read = partial(read_data, train=train, task=task, lexicon=[vectors], parent=parent)
    seconds = {seed: notes_of(parent)[seed]["seconds"] for seed in seeds}
    train_seeds(trial, partial(train_tag, read), seeds, threads, housekeeping, runs, seconds)
