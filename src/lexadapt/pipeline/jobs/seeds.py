"""What every system's job does: train each seed. No job here is given the test set."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import BaseModel

from lexadapt.core.errors import LexadaptError
from lexadapt.io import archive
from lexadapt.io.archive import State
from lexadapt.io.outputs import scratch_folder
from lexadapt.paper.tasks import TaskName, for_training
from lexadapt.pipeline.jobs.machine import this_machine
from lexadapt.pipeline.jobs.passed_on import NOTES, run_of, training_set
from lexadapt.taggers import fit
from lexadapt.taggers.data import Trained, TrainingData
from lexadapt.taggers.system import Trial
from lexadapt.vectors.lexicon import Lexicon, load_lexicon

logger = logging.getLogger(__name__)

Notes = dict[int, dict[str, Any]]  # by seed


class Housekeeping(BaseModel):
    may_collapse: bool = False
    predictions: Path | None = None  # the folder of the earlier run's predictions


def train_seeds(
    trial: Trial,
    train: Callable[[Trial], Trained],
    seeds: list[int],
    threads: int,
    housekeeping: Housekeeping,
    runs: Path,
    earlier_seconds: Mapping[int, float] | None = None,
) -> None:
    """Trains every seed in one job, as Lightning is slow to load.

    `earlier_seconds` are those that other jobs spent on each seed, such as its teacher's.
    """
    if housekeeping.predictions:  # with fewer seeds, nothing would replace them all
        for stale in housekeeping.predictions.glob("seed*.tsv"):
            stale.unlink()
    with scratch_folder(runs.parent) as scratch:
        work = partial(_train_seed, trial, train, housekeeping.may_collapse, Path(scratch))
        workers = min(threads // trial.system.threads, len(seeds))
        if workers < 2:
            notes = dict(zip(seeds, map(work, seeds), strict=True))
        else:
            resolve_name(trial.system.fit)  # imported once, for the workers to inherit
            with ProcessPoolExecutor(workers) as pool:
                notes = dict(zip(seeds, pool.map(work, seeds), strict=True))
        for seed, seconds in (earlier_seconds or {}).items():
            notes[seed]["seconds"] += seconds
        join_seeds(Path(scratch), notes, runs)


def _train_seed(
    trial: Trial, train: Callable[[Trial], Trained], may_collapse: bool, scratch: Path, seed: int
) -> dict[str, Any]:
    folder = trial.loss_folder / f"seed{seed}" if trial.loss_folder else None
    began = time.process_time()
    trained = train(trial._replace(seed=seed, loss_folder=folder))
    if trained.collapse and not may_collapse:
        raise LexadaptError(trained.collapse)
    if trained.collapse:
        logger.warning("%s", trained.collapse)
    archive.save(trained.run, scratch / f"seed{seed}", "run")
    logger.info("trained seed %d", seed)
    return {
        **trained.lexicon.notes,
        **trained.run.parts["learned"].values.get("notes", {}),
        "seconds": time.process_time() - began,
        "collapsed": bool(trained.collapse),
    }


def read_data(
    seed: int,
    train: Path,
    task: TaskName,
    lexicon: Sequence[Path | None] = (),
    treebank: Path | None = None,
    parent: Path | None = None,
) -> TrainingData:
    """Returns what the files hold for this seed."""
    files = tuple((path, path.stat().st_mtime_ns) for path in lexicon if path)
    return TrainingData(
        for_training(training_set(train, seed), task),
        _lexicon(files) if files else None,
        for_training(training_set(treebank), task) if treebank else [],
        run_of(parent, seed) if parent else None,
    )


@lru_cache(maxsize=1)  # the seeds share it
def _lexicon(files: tuple[tuple[Path, int], ...]) -> Lexicon:
    return load_lexicon(*(path for path, _ in files))


def train_tag(read: Callable[[int], TrainingData], trial: Trial) -> Trained:
    return fit.train(trial, read(trial.seed))


def join_seeds(scratch: Path, notes: Notes, output: Path) -> None:
    by_seed = {str(seed): notes[seed] for seed in sorted(notes)}
    archive.save(State(by_seed, parts={"machine": State(this_machine())}), scratch / NOTES, "run")
    names = [*(f"seed{seed}" for seed in sorted(notes)), NOTES]
    archive.join({name: scratch / name for name in names}, output, "run")
