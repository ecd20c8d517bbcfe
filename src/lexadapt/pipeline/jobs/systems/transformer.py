"""Fine-tuning a Hugging Face encoder, and letting it tag the untagged speech."""

import time
from functools import partial
from pathlib import Path

from lexadapt.io import archive
from lexadapt.io.outputs import scratch_folder
from lexadapt.neural import teaching
from lexadapt.neural.transformer import TEACHER
from lexadapt.neural.transformer.settings import TeacherSettings
from lexadapt.paper.tasks import TaskName
from lexadapt.pipeline.jobs.layered import train_layered
from lexadapt.pipeline.jobs.passed_on import notes_of, run_of
from lexadapt.pipeline.jobs.seeds import Housekeeping, join_seeds, read_data, train_seeds
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import Trial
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
    trial = Trial(TEACHER, settings, accelerator=accelerator, loss_folder=losses)
    read = partial(read_data, train=train, task=task, treebank=treebank)
    train_seeds(trial, partial(train_layered, read), seeds, threads, housekeeping, runs)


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


def download_encoder(folder: Path) -> None:
    """The folder has the encoder's name, with -- for the slash."""
    from lexadapt.neural.transformer.model import WordTransformer

    if not folder.exists():
        with scratch_folder(folder.parent) as scratch:
            WordTransformer(folder.name.replace("--", "/"), bfloat16=False).save(
                whole := Path(scratch, "encoder")
            )
            whole.rename(folder)
