"""A teacher tags the untagged speech."""

import json
import time
from pathlib import Path

from lexadapt.core import archive
from lexadapt.core.outputs import write_text
from lexadapt.models.speech import first_words
from lexadapt.pipeline.jobs.folders import NOTES, lexicon_of, notes_of, run_of
from lexadapt.taggers import teaching
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.transformer import TEACHER


def teach(
    out: Path, teacher: Path, seed: int, speech: Path, words: int, soft: bool, accelerator: str
) -> None:
    with (speech / "tokens.txt").open(encoding="utf-8") as lines:
        turns = first_words(map(str.split, lines), words)
    predictor = Predictor(run_of(teacher, seed), lexicon_of([]), TEACHER, accelerator)
    began = time.process_time()
    archive.save(teaching.teach(predictor, turns, soft), out / "taught.zip", "run")
    seconds = time.process_time() - began + notes_of(teacher, seed)["seconds"]
    write_text(out / NOTES, json.dumps({"seconds": seconds}))
