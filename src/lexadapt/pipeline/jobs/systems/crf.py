"""Training the CRF. `paper/crf/fit.py` calls CRFsuite."""

from functools import partial
from pathlib import Path

from lexadapt.paper.crf import CRF, CRF_WITH_VECTORS
from lexadapt.paper.crf.settings import CrfSettings, CrfVectorsSettings
from lexadapt.paper.tasks import TaskName
from lexadapt.pipeline.jobs.seeds import Housekeeping, read_data, train_seeds, train_tag
from lexadapt.taggers.system import Trial


def train(
    train: Path,
    runs: Path,
    settings: CrfSettings,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
    treebank: Path | None = None,
) -> None:
    read = partial(read_data, train=train, task=task, treebank=treebank)
    train_seeds(Trial(CRF, settings), partial(train_tag, read), seeds, threads, housekeeping, runs)


def train_with_vectors(
    train: Path,
    vectors: Path,
    runs: Path,
    settings: CrfVectorsSettings,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
) -> None:
    read = partial(read_data, train=train, task=task, lexicon=[vectors])
    train_seeds(
        Trial(CRF_WITH_VECTORS, settings),
        partial(train_tag, read),
        seeds,
        threads,
        housekeeping,
        runs,
    )
