"""The workflow's steps in one process, for the command line and the Python API."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexadapt.config.recipe import Recipe
from lexadapt.corpus.sentence import count_words, tag_set, task_vocabulary
from lexadapt.corpus.tags import warn_of_odd_tags
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.taggers.training import Material, train
from lexadapt.vectors.hiding import without_private_words
from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.stream import Texts, write_speech
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.sources import Passage
from lexadapt.written.text import tokenise_passages

logger = logging.getLogger(__name__)


class Untagged(NamedTuple):
    written: Iterable[Passage] | None
    speech: Iterable[Sequence[str]] | None = None  # turns, as words


def build_lexicon(
    untagged: Untagged, rules: TokeniserRules, recipe: Recipe, threads: int, scratch: Path | None
) -> Lexicon:
    """The tokenised text is kept under `scratch` meanwhile, as /tmp is often too small for it."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".") as folder:
        written = speech = None
        if untagged.speech is not None:
            speech = Path(folder, "speech.txt")
            write_speech(untagged.speech, speech)
        if untagged.written is not None:
            written = Path(folder, "written.txt")
            tokenise_passages(untagged.written, written, rules, recipe.word_limit, threads)
        texts = Texts(written, speech)
        return without_private_words(_learn_lexicon(texts, recipe, threads), texts)


def _learn_lexicon(texts: Texts, recipe: Recipe, threads: int) -> Lexicon:
    # Late, as scikit-learn and Lightning take seconds to load.
    from lexadapt.taggers.bilstm.pretrain import pretrain
    from lexadapt.vectors.counting import count_contexts

    logger.info("training word vectors")
    space, _ = learn_vectors(texts, recipe.vectors, recipe.accelerator, threads)
    logger.info("counting contexts")
    contexts = count_contexts(texts.files(), recipe.contexts)
    logger.info("pretraining the encoder")
    encoder = pretrain(texts, Lexicon(space, contexts), recipe.pretraining, recipe.accelerator)
    return Lexicon(space, contexts, encoder)


def fit_model(
    system: str, material: Material, recipe: Recipe, defaults: TaggingDefaults, seed: int
) -> Bundle:
    spec = recipe.spec(system, seed)
    _announce(system, material)
    trained = train(spec, material)
    if trained.collapse:
        logger.warning("%s", trained.collapse)
    return Bundle.of(trained.run, trained.lexicon, spec.system, defaults)


def _announce(system: str, material: Material) -> None:
    warn_of_odd_tags(tag_set(material.speech))
    lexicon = material.start_from.lexicon if material.start_from else material.lexicon
    words = task_vocabulary(material.speech)
    known = sum(word in lexicon.space.index for word in words) if lexicon else 0
    logger.info(
        "training %s on %s words; %s of the %s distinct ones have a vector",
        system,
        *(f"{number:,}" for number in (count_words(material.speech), known, len(words))),
    )
