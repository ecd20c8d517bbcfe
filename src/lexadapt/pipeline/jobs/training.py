"""Training, and teaching. No job here is given the test set."""

import logging
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pydantic import BaseModel

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.choice import chosen_layers, without_blank_features
from lexadapt.layers.tasks import TaskName, for_training
from lexadapt.pipeline.jobs.machine import this_machine
from lexadapt.pipeline.jobs.passed_on import NOTES, notes_of, run_of, training_set
from lexadapt.taggers import teaching, training
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import Spec, System
from lexadapt.taggers.training import Material, Trained
from lexadapt.taggers.transformer import TEACHER, TEACHER_SEED
from lexadapt.vectors.lexicon import Lexicon, load_lexicon, load_parts

logger = logging.getLogger(__name__)

Notes = dict[int, dict[str, Any]]  # by seed


class Goal(BaseModel):
    task: TaskName
    layers: list[str]
    hides_layers: bool  # those of the speech, so that the treebank alone teaches them


class _Inputs(NamedTuple):
    goal: Goal
    train: Path
    lexicon: list[Path]
    treebank: Path | None
    start_from: Path | None
    taught: Path | None
    parent: Path | None


def train_system(
    system: System,
    settings: dict[str, Any],
    accelerator: str,
    goal: Goal,
    seeds: list[int],
    threads: int,
    may_collapse: bool,
    train: Path,
    runs: Path,
    predictions: Path,
    losses: Path | None = None,
    vectors: Path | None = None,
    contexts: Path | None = None,
    encoder: Path | None = None,
    treebank: Path | None = None,
    start_from: Path | None = None,
    taught: Path | None = None,
    parent: Path | None = None,
    pretrained: Path | None = None,
) -> None:
    """Trains every seed in one job, as Lightning is slow to load."""
    for stale in predictions.glob("seed*.tsv"):  # with fewer seeds, nothing would replace them all
        stale.unlink()
    if pretrained:
        settings["encoder"] = str(pretrained)
    spec = Spec(
        system, resolve_name(system.settings)(**settings), 0, accelerator, loss_folder=losses
    )
    lexicon = list(filter(None, [vectors, contexts, encoder]))
    inputs = _Inputs(goal, train, lexicon, treebank, start_from, taught, parent)
    with tempfile.TemporaryDirectory(dir=runs.parent, prefix=".") as scratch:
        work = partial(_train_seeds, spec, inputs, may_collapse, Path(scratch))
        workers = min(threads // system.threads, len(seeds))
        notes: Notes = {}
        if workers < 2:
            notes = work(seeds)
        else:
            resolve_name(system.fit)  # imported once, for the workers to inherit
            with ProcessPoolExecutor(workers) as pool:
                for share in pool.map(work, [seeds[start::workers] for start in range(workers)]):
                    notes |= share
        _join(Path(scratch), notes, runs)


def _train_seeds(
    spec: Spec, inputs: _Inputs, may_collapse: bool, scratch: Path, seeds: list[int]
) -> Notes:
    parts = load_parts(*inputs.lexicon)
    shared = Material(
        speech=[],
        lexicon=Lexicon.from_state(parts) if inputs.lexicon else None,
        treebank=_sentences(inputs.treebank, inputs.goal) if inputs.treebank else (),
        start_from=_earlier_model(inputs.start_from) if inputs.start_from else None,
    )
    of_vectors = parts.parts["space"].values.get("notes", {}) if "space" in parts.parts else {}
    notes = {}
    for seed in seeds:
        material, earlier_seconds = _for_seed(shared, inputs, seed)
        folder = spec.loss_folder and spec.loss_folder / f"seed{seed}"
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


def _sentences(path: Path, goal: Goal, seed: int | None = None) -> list[Sentence]:
    return without_blank_features(for_training(training_set(path, seed), goal.task))


def _earlier_model(path: Path) -> Trained:
    # By name, so that this code counts only for the runs that start from a model.
    model = resolve_name("lexadapt.models.bundle:Bundle").load(path)
    return Trained(model.run, model.lexicon)


def _for_seed(material: Material, inputs: _Inputs, seed: int) -> tuple[Material, float]:
    """Returns all that this seed is given, and the CPU seconds that earlier jobs spent on that."""
    speech, seconds = _sentences(inputs.train, inputs.goal, seed), 0
    if inputs.goal.hides_layers:
        speech = [sentence._replace(layers={}) for sentence in speech]
    layers = chosen_layers(inputs.goal.layers, speech, material.treebank)
    material = material._replace(speech=speech, layers=layers)
    if inputs.parent:
        material = material._replace(parent=run_of(inputs.parent, seed))
        seconds += notes_of(inputs.parent)[seed]["seconds"]
    if inputs.taught:
        teachers = notes_of(inputs.taught)
        teacher = seed if seed in teachers else TEACHER_SEED
        material = material._replace(taught=run_of(inputs.taught, teacher))
        seconds += teachers[teacher]["seconds"]
    return material, seconds


def teach_untagged(
    teacher: Path,
    speech: Path,
    words: int,
    soft_labels: bool,
    accelerator: str,
    seeds: list[int],
    taught: Path,
) -> None:
    with speech.open(encoding="utf-8") as lines:
        turns = teaching.first_words(map(str.split, lines), words)
    notes = {seed: notes_of(teacher)[seed] for seed in seeds}
    with tempfile.TemporaryDirectory(dir=taught.parent, prefix=".") as scratch:
        for seed in seeds:
            predictor = Predictor(run_of(teacher, seed), load_lexicon(), TEACHER, accelerator)
            began = time.process_time()
            tagged = teaching.teach(predictor, turns, soft_labels)
            notes[seed]["seconds"] += time.process_time() - began
            archive.save(tagged, Path(scratch, f"seed{seed}"), "run")
        _join(Path(scratch), notes, taught)


def _join(scratch: Path, notes: Notes, output: Path) -> None:
    by_seed = {str(seed): notes[seed] for seed in sorted(notes)}
    archive.save(State(by_seed, parts={"machine": State(this_machine())}), scratch / NOTES, "run")
    names = [*(f"seed{seed}" for seed in sorted(notes)), NOTES]
    archive.join({name: scratch / name for name in names}, output, "run")
