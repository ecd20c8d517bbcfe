"""Training a seed with what the paper's systems lack: layers, a teacher or an earlier model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from lexadapt.models import training
from lexadapt.neural.transformer import TEACHER_SEED
from lexadapt.pipeline.jobs.passed_on import notes_of, run_of
from lexadapt.taggers.data import Trained, TrainingData
from lexadapt.taggers.system import Trial

# By name, so that this code counts only for the runs that start from a model.
_MODEL = "lexadapt.models.bundle:Bundle"


def train_layered(
    read: Callable[[int], TrainingData],
    trial: Trial,
    layers: Sequence[str] = (),
    hides_layers: bool = False,
    start_from: Path | None = None,
    taught: Path | None = None,
) -> Trained:
    """`hides_layers` hides those of the speech, so that the treebank alone teaches them."""
    given = read(trial.seed)
    speech = [s._replace(layers={}) for s in given.speech] if hides_layers else given.speech
    earlier = resolve_name(_MODEL).load(start_from) if start_from else None
    data = training.training_data(speech, given.treebank, layers, earlier)
    tagged = run_of(taught, teacher_of(trial.seed, taught)) if taught else None
    return training.train(trial, data._replace(lexicon=given.lexicon, taught=tagged))


def teacher_of(seed: int, taught: Path) -> int:
    return seed if seed in notes_of(taught) else TEACHER_SEED
