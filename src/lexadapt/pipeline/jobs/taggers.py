"""Training runs. No job here is given the test set."""

import logging
from pathlib import Path
from typing import Any

from lexadapt.core import archive
from lexadapt.corpus.sentence import load_sentences
from lexadapt.taggers.run import fit_run
from lexadapt.taggers.settings import section_settings
from lexadapt.vectors.lexicon import load_lexicon

logger = logging.getLogger(__name__)


def train(
    train: Path,
    lexicon: list[Path],
    runs: list[Path],
    system: str,
    settings: dict[str, Any],
    accelerator: str,
) -> None:
    section = section_settings(system, settings)
    sentences, loaded = load_sentences(train), load_lexicon(*lexicon)
    for seed, path in enumerate(runs, 1):
        run = fit_run(system, sentences, loaded, section, seed, accelerator)
        archive.save(run, path, "run")
        logger.info("trained seed %d", seed)
