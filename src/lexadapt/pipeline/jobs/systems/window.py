"""Training the paper's network, with its word vectors frozen or refined, and AER."""

from pathlib import Path

from lexadapt.layers.tasks import TaskName
from lexadapt.pipeline.jobs.training import Housekeeping, TrainingFiles, train_seeds
from lexadapt.taggers.system import Spec
from lexadapt.taggers.window import AER, ER, NN
from lexadapt.taggers.window.settings import WindowSettings
from lexadapt.vectors.settings import AerSettings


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
    spec = Spec(ER if refine else NN, settings, accelerator=accelerator, loss_folder=losses)
    train_seeds(spec, TrainingFiles(train, task, [vectors]), seeds, threads, housekeeping, runs)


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
    inputs = TrainingFiles(train, task, [vectors], parent=parent)
    train_seeds(
        Spec(AER, settings, accelerator=accelerator), inputs, seeds, threads, housekeeping, runs
    )
