"""Training someone else's tagger."""

from pathlib import Path

from lexadapt.layers.tasks import TaskName
from lexadapt.pipeline.jobs.training import Housekeeping, TrainingFiles, train_seeds
from lexadapt.taggers.outside.settings import PluginSettings
from lexadapt.taggers.system import Spec, System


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
    inputs = TrainingFiles(train, task, [vectors], layers=layers, hides_layers=hides_layers)
    train_seeds(
        Spec(system, settings, accelerator=accelerator), inputs, seeds, threads, housekeeping, runs
    )
