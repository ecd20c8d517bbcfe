"""Fine-tuning a Hugging Face encoder, and letting it tag the untagged speech."""

import time
from pathlib import Path

from lexadapt.core import archive
from lexadapt.core.outputs import scratch_folder
from lexadapt.layers.tasks import TaskName
from lexadapt.pipeline.jobs.passed_on import notes_of, run_of
from lexadapt.pipeline.jobs.training import Housekeeping, TrainingFiles, join_seeds, train_seeds
from lexadapt.taggers import teaching
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import Spec
from lexadapt.taggers.transformer import TEACHER
from lexadapt.taggers.transformer.settings import TeacherSettings
from lexadapt.vectors.lexicon import load_lexicon


def train(
    train: Path,
    pretrained: Path,
    runs: Path,
    losses: Path,
    settings: TeacherSettings,
    accelerator: str,
    task: TaskName,
    seeds: list[int],
    housekeeping: Housekeeping,
    threads: int,
    treebank: Path | None = None,
) -> None:
    settings = settings.model_copy(update={"encoder": str(pretrained)})
    spec = Spec(TEACHER, settings, accelerator=accelerator, loss_folder=losses)
    train_seeds(
        spec, TrainingFiles(train, task, treebank=treebank), seeds, threads, housekeeping, runs
    )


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
    with scratch_folder(taught.parent) as scratch:
        for seed in seeds:
            predictor = Predictor(run_of(teacher, seed), load_lexicon(), TEACHER, accelerator)
            began = time.process_time()
            tagged = teaching.teach(predictor, turns, soft_labels)
            notes[seed]["seconds"] += time.process_time() - began
            archive.save(tagged, Path(scratch, f"seed{seed}"), "run")
        join_seeds(Path(scratch), notes, taught)
