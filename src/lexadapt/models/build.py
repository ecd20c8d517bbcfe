"""The workflow's steps in one process, for the command line and the Python API."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from lexadapt.config.hyperparameters import Hyperparameters
from lexadapt.corpus.sentence import count_words, tag_set, task_vocabulary
from lexadapt.corpus.tags import warn_of_odd_tags
from lexadapt.io.outputs import scratch_folder
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.models.training import train
from lexadapt.taggers.data import TrainingData
from lexadapt.taggers.system import System
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.vectors import stream
from lexadapt.vectors.hiding import without_private_words
from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space, warn_if_alike
from lexadapt.vectors.stream import Texts, write_speech
from lexadapt.written.sources import Passage
from lexadapt.written.text import tokenise_passages

logger = logging.getLogger(__name__)


class Untagged(NamedTuple):
    written: Iterable[Passage] | None
    speech: Iterable[Sequence[str]] | None = None  # turns, as words


def build_lexicon(
    untagged: Untagged,
    rules: TokeniserRules,
    hyperparameters: Hyperparameters,
    threads: int,
    scratch: Path | None,
    system: System | None = None,
) -> Lexicon:
    """Learns what `system` needs, or else what any does.

    The tokenised text is kept under `scratch` meanwhile, as /tmp is often too small for it.
    """
    with scratch_folder(scratch) as folder:
        written = speech = None
        if untagged.speech is not None:
            speech = Path(folder, "speech.txt")
            write_speech(untagged.speech, speech)
        if untagged.written is not None:
            written = Path(folder, "written.txt")
            tokenise_passages(untagged.written, written, rules, hyperparameters.word_limit, threads)
        texts = Texts(written, speech)
        return without_private_words(_learn_lexicon(texts, hyperparameters, threads, system), texts)


def pretrained_lexicon(hyperparameters: Hyperparameters) -> Lexicon:
    from lexadapt.neural.encoders.export import export  # late, as it loads torch

    return Lexicon(Space.empty(), pretrained=export(hyperparameters.encoder))


def _learn_lexicon(
    texts: Texts, hyperparameters: Hyperparameters, threads: int, system: System | None
) -> Lexicon:
    def word_vectors() -> Space:
        logger.info("training word vectors")
        return learn_vectors(
            texts, hyperparameters.vectors, hyperparameters.accelerator, max(threads - 1, 1)
        )[0]

    if system and "encoder" not in system.needs:
        return Lexicon(word_vectors())
    # A language model's vectors would share torch's random numbers with the encoder.
    must_come_first = (
        hyperparameters.pretraining.reads_word2vec or hyperparameters.vectors.method == "nnlm"
    )
    if system and not hyperparameters.pretraining.reads_word2vec:
        return _with_encoder(_words_alone(texts, hyperparameters), texts, hyperparameters, threads)
    if must_come_first or threads == 1:
        return _with_encoder(word_vectors(), texts, hyperparameters, threads)
    import lexadapt.neural.bilstm.pretrain  # two threads must not import scipy at once
    import lexadapt.vectors.word2vec  # noqa: F401

    # gensim and torch work without Python's lock. Unlike an executor, this pool lets Ctrl-C end it.
    with threadpool_limits(1), ThreadPool(1) as pool:
        space = pool.apply_async(word_vectors)
        lexicon = _with_encoder(Space.empty(), texts, hyperparameters, threads)
        return replace(lexicon, space=space.get())


def _words_alone(texts: Texts, hyperparameters: Hyperparameters) -> Space:
    """Returns word2vec's words without their vectors. W1-W4 and the lemmas still go by them."""
    counts = stream.lower_counts(stream.count_forms(texts.files()))
    del counts[stream.BOUNDARY]
    words = [
        word for word, count in counts.most_common() if count >= hyperparameters.vectors.min_count
    ]
    return Space(words, np.zeros((len(words), 0), np.float32))


def _with_encoder(
    space: Space, texts: Texts, hyperparameters: Hyperparameters, threads: int
) -> Lexicon:
    # Late, as scikit-learn and Lightning take seconds to load.
    from lexadapt.neural.bilstm.pretrain import pretrain
    from lexadapt.vectors.counting import count_contexts

    logger.info("counting contexts")
    contexts = count_contexts(texts.files(), hyperparameters.contexts)
    logger.info("pretraining the encoder")
    lexicon = Lexicon(space, contexts)
    encoder = pretrain(
        texts, lexicon, hyperparameters.pretraining, hyperparameters.accelerator, threads=threads
    )
    return Lexicon(space, contexts, encoder)


def _reads_word_vectors(system: System, lexicon: Lexicon) -> bool:
    if lexicon.pretrained:
        return False
    if "encoder" in system.needs and lexicon.encoder:
        return "word2vec" not in lexicon.encoder.values["without"]
    return bool(system.needs)


def fit_model(
    system: str,
    data: TrainingData,
    hyperparameters: Hyperparameters,
    defaults: TaggingDefaults,
    seed: int,
) -> Bundle:
    trial = hyperparameters.trial(system, seed)
    _announce(system, data)
    if data.lexicon and _reads_word_vectors(trial.system, data.lexicon):
        warn_if_alike(data.lexicon.space)
    trained = train(trial, data)
    if trained.collapse:
        logger.warning("%s", trained.collapse)
    return Bundle.of(trained.run, trained.lexicon, trial.system, defaults)


def _announce(system: str, data: TrainingData) -> None:
    warn_of_odd_tags(tag_set(data.speech))
    lexicon = data.start_from.lexicon if data.start_from else data.lexicon
    if lexicon and lexicon.pretrained:
        logger.info("training %s on %s words", system, f"{count_words(data.speech):,}")
        return
    words = task_vocabulary(data.speech)
    known = sum(word in lexicon.space.index for word in words) if lexicon else 0
    logger.info(
        "training %s on %s words; %s of the %s distinct ones have a vector",
        system,
        *(f"{number:,}" for number in (count_words(data.speech), known, len(words))),
    )
