"""The pipeline's stages in one process, for the command line and the Python API."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.sentence import Sentence, count_words, task_vocabulary
from lexadapt.models.bundle import Bundle
from lexadapt.pipeline.config import Config
from lexadapt.taggers.run import fit_run
from lexadapt.taggers.systems import SYSTEMS
from lexadapt.taggers.window.carry import carry
from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.text import tokenise_files

logger = logging.getLogger(__name__)


def build_lexicon(
    sources: Sequence[Path],
    rules: TokeniserRules,
    config: Config,
    encoding: str,
    threads: int,
    scratch: Path,
) -> Lexicon:
    """The tokenised text is kept under `scratch` meanwhile, as /tmp is often too small for it."""
    from lexadapt.taggers.bilstm.pretrain import pretrain
    from lexadapt.vectors.counting import count_contexts

    with tempfile.TemporaryDirectory(dir=scratch, prefix=".") as folder:
        text = Path(folder, "tokens.txt")
        max_words = None if config.max_words == "all" else config.max_words
        tokenise_files(sources, text, rules, max_words, encoding, threads)
        logger.info("training %s vectors", config.vectors.method)
        space = Space.from_state(learn_vectors(text, config.vectors, threads, config.accelerator))
        logger.info("counting contexts")
        contexts = count_contexts(text, config.contexts)
        logger.info("pretraining the encoder")
        encoder = pretrain(text, Lexicon(space, contexts), config.pretraining, config.accelerator)
    return Lexicon(space, contexts, encoder)


def fit_model(
    system: str, sentences: Sequence[Sentence], lexicon: Lexicon | None, config: Config, seed: int
) -> Bundle:
    if system not in SYSTEMS:
        raise LexadaptError(f"unknown system {system!r}: choose from {', '.join(SYSTEMS)}")
    if lexicon is None and system != "crf":
        raise LexadaptError(
            f"{system} needs vectors (--vectors): make them with `lexadapt embed`, or use the "
            "system crf, which needs none"
        )
    lexicon = lexicon or Lexicon(Space.empty())
    words = task_vocabulary(sentences)
    known = sum(word in lexicon.space.index for word in words)
    logger.info(
        "training %s on %s words; %s of the %s distinct ones have a vector",
        system,
        *(f"{number:,}" for number in (count_words(sentences), known, len(words))),
    )
    base = SYSTEMS[system].refines or system
    settings = getattr(config, SYSTEMS[base].section)
    run = fit_run(base, sentences, lexicon, settings, seed, config.accelerator)
    if base != system:
        [run] = carry([run], lexicon.space, config.aer, config.accelerator)
    return Bundle.of(run, lexicon, sentences, config.study_defaults.tokeniser)
