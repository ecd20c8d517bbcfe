"""One variant of an experiment: every system, size and seed, trained and scored in one job."""

import json
import logging
from pathlib import Path
from typing import Any

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import write_text
from lexadapt.corpus.selection import draw_sentences
from lexadapt.corpus.sentence import Sentence, count_words, load_sentences
from lexadapt.corpus.settings import Draw
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.taggers.run import Predictor, fit_run
from lexadapt.taggers.settings import section_settings
from lexadapt.taggers.systems import SYSTEMS
from lexadapt.taggers.window.carry import carry
from lexadapt.vectors.lexicon import load_lexicon
from lexadapt.vectors.settings import AerSettings

logger = logging.getLogger(__name__)


def run(
    pool: Path,
    partitions: list[Path],
    scored: Path,
    lexicon: list[Path],
    study_vectors: Path,
    study_runs: list[Path],
    predictions: list[Path],
    notes: Path,
    draw: Draw,
    sections: dict[str, dict[str, Any]],
    accelerator: str,
) -> None:
    """`study_runs` are those that the variant leaves unchanged, which are not trained again."""
    if not (sentences := load_sentences(scored)):
        raise LexadaptError("settings are chosen on the study's `dev` files, and it has none")
    held_out = {sentence.dialog for sentence in sentences}

    def load_training(path: Path) -> list[Sentence]:
        return [sentence for sentence in load_sentences(path) if sentence.dialog not in held_out]

    sizes = {path.stem: count_words(load_training(path)) for path in partitions}
    candidates, loaded = load_training(pool), load_lexicon(*lexicon)
    v_emb = load_lexicon(study_vectors).space.index  # so that W1-W4 are the same in every row
    stored = {_key(path): path for path in study_runs}
    trained: dict[tuple[str, str, int], State] = {}
    for path in predictions:
        size, system, seed = _key(path)
        base = SYSTEMS[system].refines or system
        if (key := (size, base, seed)) in stored:
            trained[key] = archive.load(stored[key], "run")
        elif key not in trained:
            training = draw_sentences(candidates, sizes[size], draw, seed)
            settings = section_settings(base, sections[SYSTEMS[base].section])
            trained[key] = fit_run(base, training, loaded, settings, seed, accelerator)
        result = trained[key]
        if base != system:
            [result] = carry([result], loaded.space, AerSettings(**sections["aer"]), accelerator)
        write_predictions(path, Predictor(result, loaded), sentences, v_emb)
        logger.info("scored %s, %s, seed %d", size, system, seed)
    perplexity = archive.load(lexicon[0], "vectors").parts["space"].values.get("perplexity")
    write_text(notes, json.dumps({"perplexity": perplexity}))


def _key(path: Path) -> tuple[str, str, int]:
    return path.parts[-3], path.parts[-2], int(path.stem.removeprefix("seed"))
