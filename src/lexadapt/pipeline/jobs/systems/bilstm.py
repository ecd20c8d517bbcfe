"""Training `bilstm`."""

from functools import partial
from pathlib import Path

from lexadapt.neural.bilstm import BILSTM
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.paper.tasks import TaskName
from lexadapt.pipeline.jobs.layered import teacher_of, train_layered
from lexadapt.pipeline.jobs.passed_on import notes_of
from lexadapt.pipeline.jobs.seeds import Housekeeping, read_data, train_seeds
from lexadapt.taggers.system import Trial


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
    frozen: Path | None = None,
    treebank: Path | None = None,
    taught: Path | None = None,
    start_from: Path | None = None,
) -> None:
    trial = Trial(BILSTM, settings, accelerator=accelerator, loss_folder=losses)
    lexicon = [vectors, contexts, encoder, frozen]
    read = partial(read_data, train=train, task=task, lexicon=lexicon, treebank=treebank)
    train_seed = partial(
        train_layered,
        read,
        layers=layers,
        hides_layers=hides_layers,
        start_from=start_from,
        taught=taught,
    )
    seconds = {s: notes_of(taught)[teacher_of(s, taught)]["seconds"] for s in seeds if taught}
    train_seeds(trial, train_seed, seeds, threads, housekeeping, runs, seconds)
