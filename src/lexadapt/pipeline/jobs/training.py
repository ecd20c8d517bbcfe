"""What every system's job does: train each seed. No job here is given the test set."""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pydantic import BaseModel

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.outputs import scratch_folder
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.tasks import TaskName, for_training
from lexadapt.pipeline.jobs.machine import this_machine
from lexadapt.pipeline.jobs.passed_on import NOTES, notes_of, run_of, training_set
from lexadapt.taggers import training
from lexadapt.taggers.preparing import EarlierModel, prepare
from lexadapt.taggers.system import Spec
from lexadapt.taggers.training import Material
from lexadapt.taggers.transformer import TEACHER_SEED
from lexadapt.vectors.lexicon import Lexicon, load_parts

logger = logging.getLogger(__name__)

Notes = dict[int, dict[str, Any]]  # by seed


class Housekeeping(BaseModel):
    may_collapse: bool = False
    predictions: Path | None = None  # the folder of the earlier run's predictions


class TrainingFiles(NamedTuple):
    train: Path
    task: TaskName
    lexicon: Sequence[Path | None] = ()
    treebank: Path | None = None
    start_from: Path | None = None
    taught: Path | None = None
    parent: Path | None = None
    layers: Sequence[str] = ()
    hides_layers: bool = False  # those of the speech, so that the treebank alone teaches them


def train_seeds(
    spec: Spec,
    inputs: TrainingFiles,
    seeds: list[int],
    threads: int,
    housekeeping: Housekeeping,
    runs: Path,
) -> None:
    """Trains every seed in one job, as Lightning is slow to load."""
    if housekeeping.predictions:  # with fewer seeds, nothing would replace them all
        for stale in housekeeping.predictions.glob("seed*.tsv"):
            stale.unlink()
    with scratch_folder(runs.parent) as scratch:
        work = partial(_train_seeds, spec, inputs, housekeeping.may_collapse, Path(scratch))
        workers = min(threads // spec.system.threads, len(seeds))
        notes: Notes = {}
        if workers < 2:
            notes = work(seeds)
        else:
            resolve_name(spec.system.fit)  # imported once, for the workers to inherit
            with ProcessPoolExecutor(workers) as pool:
                for share in pool.map(work, [seeds[start::workers] for start in range(workers)]):
                    notes |= share
        join_seeds(Path(scratch), notes, runs)


def _train_seeds(
    spec: Spec, inputs: TrainingFiles, may_collapse: bool, scratch: Path, seeds: list[int]
) -> Notes:
    parts = load_parts(*inputs.lexicon)
    lexicon = Lexicon.from_state(parts) if any(inputs.lexicon) else None
    earlier = _earlier_model(inputs.start_from) if inputs.start_from else None
    treebank = for_training(training_set(inputs.treebank), inputs.task) if inputs.treebank else []
    of_vectors = parts.parts["space"].values.get("notes", {}) if "space" in parts.parts else {}
    notes = {}
    for seed in seeds:
        material, earlier_seconds = _for_seed(inputs, lexicon, treebank, earlier, seed)
        folder = spec.loss_folder / f"seed{seed}" if spec.loss_folder else None
        began = time.process_time()
        trained = training.train(spec._replace(seed=seed, loss_folder=folder), material)
        if trained.collapse and not may_collapse:
            raise LexadaptError(trained.collapse)
        if trained.collapse:
            logger.warning("%s", trained.collapse)
        notes[seed] = {
            **of_vectors,
            **trained.run.parts["learned"].values.get("notes", {}),
            "seconds": earlier_seconds + time.process_time() - began,
            "collapsed": bool(trained.collapse),
        }
        archive.save(trained.run, scratch / f"seed{seed}", "run")
        logger.info("trained seed %d", seed)
    return notes


def _earlier_model(path: Path) -> EarlierModel:
    # By name, so that this code counts only for the runs that start from a model.
    return resolve_name("lexadapt.models.bundle:Bundle").load(path)


def _for_seed(
    inputs: TrainingFiles,
    lexicon: Lexicon | None,
    treebank: list[Sentence],
    earlier: EarlierModel | None,
    seed: int,
) -> tuple[Material, float]:
    """Returns all that this seed is given, and the CPU seconds that earlier jobs spent on that."""
    speech = for_training(training_set(inputs.train, seed), inputs.task)
    if inputs.hides_layers:
        speech = [sentence._replace(layers={}) for sentence in speech]
    material = prepare(speech, treebank, inputs.layers, earlier)._replace(lexicon=lexicon)
    seconds = 0
    if inputs.parent:
        material = material._replace(parent=run_of(inputs.parent, seed))
        seconds += notes_of(inputs.parent)[seed]["seconds"]
    if inputs.taught:
        teachers = notes_of(inputs.taught)
        teacher = seed if seed in teachers else TEACHER_SEED
        material = material._replace(taught=run_of(inputs.taught, teacher))
        seconds += teachers[teacher]["seconds"]
    return material, seconds


def join_seeds(scratch: Path, notes: Notes, output: Path) -> None:
    by_seed = {str(seed): notes[seed] for seed in sorted(notes)}
    archive.save(State(by_seed, parts={"machine": State(this_machine())}), scratch / NOTES, "run")
    names = [*(f"seed{seed}" for seed in sorted(notes)), NOTES]
    archive.join({name: scratch / name for name in names}, output, "run")
