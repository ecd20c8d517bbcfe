"""Training `bilstm`."""

from pathlib import Path

from lexadapt.layers.tasks import TaskName
from lexadapt.pipeline.jobs.training import Housekeeping, TrainingFiles, train_seeds
from lexadapt.taggers.bilstm import BILSTM
from lexadapt.taggers.bilstm.settings import BilstmSettings
from lexadapt.taggers.system import Spec


def train(
    train: Path,
    runs: Path,
    losses: Path,
    settings: BilstmSettings,
    accelerator: str,
    layers: list[str],
    hides_layers: bool,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
    vectors: Path | None = None,
    contexts: Path | None = None,
    encoder: Path | None = None,
    treebank: Path | None = None,
    taught: Path | None = None,
    start_from: Path | None = None,
) -> None:
    spec = Spec(BILSTM, settings, accelerator=accelerator, loss_folder=losses)
    lexicon = [vectors, contexts, encoder]
    inputs = TrainingFiles(
        train, task, lexicon, treebank, start_from, taught, layers=layers, hides_layers=hides_layers
    )
    train_seeds(spec, inputs, seeds, threads, housekeeping, runs)
