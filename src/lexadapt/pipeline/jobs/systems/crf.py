"""Training the CRF. `taggers/crf/fit.py` calls CRFsuite."""

from pathlib import Path

from lexadapt.layers.tasks import TaskName
from lexadapt.pipeline.jobs.training import Housekeeping, TrainingFiles, train_seeds
from lexadapt.taggers.crf import CRF, CRF_WITH_VECTORS
from lexadapt.taggers.crf.settings import CrfSettings, CrfVectorsSettings
from lexadapt.taggers.system import Spec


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
    inputs = TrainingFiles(train, task, treebank=treebank)
    train_seeds(Spec(CRF, settings), inputs, seeds, threads, housekeeping, runs)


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
    inputs = TrainingFiles(train, task, [vectors])
    train_seeds(Spec(CRF_WITH_VECTORS, settings), inputs, seeds, threads, housekeeping, runs)
