"""Learning from untagged text, and training a tagger."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from lexadapt.api.arguments import (
    Corpus,
    Parts,
    Paths,
    StrPath,
    corpus_parts,
    is_path,
    listed,
    path_of,
    paths_of,
    sentences_of,
    whole_number,
)
from lexadapt.api.model import Model, bundle_of, config_of
from lexadapt.api.vectors import space_of
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.core.machine import allotted_cores
from lexadapt.corpus.conllu import UPOS, XPOS
from lexadapt.corpus.layer_names import LEMMA
from lexadapt.corpus.punctuation import without_stray_marks
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import Sentence, tag_set, without_tags
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import hardly_meet, refuse_other_tagset
from lexadapt.downloads.store import Store
from lexadapt.io import archive
from lexadapt.io.outputs import check_output, is_stream
from lexadapt.layers.choice import usual_layers
from lexadapt.layers.dictionary import has_dictionary
from lexadapt.layers.kinds import new_layer
from lexadapt.models.build import Untagged, build_lexicon, fit_model, pretrained_lexicon
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.models.calibration import Outcomes, best_temperature, refuse_trained_on
from lexadapt.models.disguise import disguised_speech
from lexadapt.models.training import training_data
from lexadapt.taggers.data import TrainingData
from lexadapt.taggers.registry import BEST
from lexadapt.text.languages import language_code
from lexadapt.text.words import normalise
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.transcripts.prose import read_transcript_or_text
from lexadapt.transcripts.reader import Options
from lexadapt.transcripts.untagged import Speech
from lexadapt.vectors.lexicon import Lexicon, open_lexicon
from lexadapt.written.sources import read_passages

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

logger = logging.getLogger(__name__)


class TrainingFiles(NamedTuple):
    """All that a training is given."""

    corpus: Parts
    lexicon: Lexicon | None = None
    treebank: Parts = ()
    start_from: Bundle | None = None
    untagged: Speech = Speech()
    calibrate: Parts = ()
    layers: Sequence[str] = ()
    language: str | None = None
    has_teacher: bool = False


def embed(
    text: Paths | None,
    output: StrPath,
    *,
    wikipedia: str | None = None,
    speech: Paths | None = None,
    like: Paths | None = None,
    max_words: int | Literal["all"] | None = None,
    threads: int | None = None,
    encoding: str = "utf-8",
    config: StrPath | None = None,
    force: bool = False,
) -> Path:
    """Learn from written text, untagged transcripts or both what the taggers need, and save it."""
    settings = config_of(config, **({} if max_words is None else {"max_words": max_words}))
    spoken = Speech(paths_of(speech, "speech"), Options(encoding=encoding))
    cores = None if threads is None else whole_number(threads, "threads", 1)
    path = path_of(output, "output")
    save_lexicon(
        paths_of(text, "text"),
        wikipedia,
        spoken,
        paths_of(like, "like"),
        path,
        settings,
        cores,
        force,
    )
    return path


def save_lexicon(
    written: Sequence[Path],
    wikipedia: str | None,
    speech: Speech,
    like: Sequence[Path],
    output: Path,
    config: Config,
    threads: int | None,
    force: bool,
) -> None:
    if not (written or wikipedia or speech.paths):
        raise LexadaptError(
            "there is nothing to learn from: give written text, --wikipedia CODE or --speech"
        )
    check_output(output, [*written, *speech.paths, *like])
    archive.check_replaceable(output, "vectors", force)
    layout, tokeniser = config.study_defaults.layout, config.study_defaults.tokeniser
    rules = learn_rules(read_corpus(like, layout), tokeniser)
    if wikipedia:
        store = Store(None, config.contact, config.wikimedia_mirror)
        written = [*written, store.wikipedia(wikipedia, config.word_limit)]
    passages = read_passages(written, speech.options.encoding, read_transcript_or_text)
    untagged = Untagged(passages if written else None, speech.words(rules, config.marks))
    scratch = None if is_stream(output) else output.parent
    lexicon = build_lexicon(untagged, rules, config, threads or allotted_cores(), scratch)
    archive.save(lexicon.state(), output, "vectors")
    logger.info("wrote %s, with vectors for %s words", output, f"{len(lexicon.space.words):,}")


def train(
    corpus: Corpus,
    vectors: "StrPath | KeyedVectors | None" = None,
    *,
    system: str = BEST,
    seed: int = 1,
    config: StrPath | None = None,
    treebank: Corpus = (),
    start_from: Model | StrPath | None = None,
    teacher: StrPath | None = None,
    untagged: Paths | None = None,
    calibrate: Corpus = (),
    layers: str | Iterable[str] = (),
    language: str | None = None,
    encoder: StrPath | None = None,
) -> Model:
    """Train on tagged files, or on sentences given as lists of (word, tag) pairs."""
    transcripts = paths_of(untagged, "untagged")
    settings = config_of(
        config, **teacher_changes(teacher, transcripts), **encoder_changes(encoder)
    )
    given = TrainingFiles(
        corpus_parts(corpus, "corpus"),
        None if vectors is None else _lexicon(vectors),
        corpus_parts(treebank or (), "treebank"),
        None if start_from is None else bundle_of(start_from, settings, "start_from"),
        Speech(transcripts, Options(encoding=settings.study_defaults.layout.encoding)),
        corpus_parts(calibrate or (), "calibrate"),
        layer_names(layers),
        None if language is None else language_code(language),
        bool(teacher),
    )
    return Model(trained(str(system), given, settings, whole_number(seed, "seed", 0)), settings)


def _lexicon(vectors: "StrPath | KeyedVectors") -> Lexicon:
    if is_path(vectors):
        return open_lexicon(path_of(vectors, "vectors"))
    return Lexicon(space_of(vectors, only_words=True).normalised())


def layer_names(layers: str | Iterable[str]) -> list[str]:
    names = layers.split(",") if isinstance(layers, str) else listed(layers, "`layers`")
    return [str(name).strip() for name in names if str(name).strip()]


def teacher_changes(teacher: StrPath | None, untagged: Sequence[Path]) -> dict[str, object]:
    if teacher and not untagged:
        raise LexadaptError(
            "a teacher tags untagged transcripts: give both --teacher and --untagged"
        )
    return {"teacher": {"encoder": str(teacher)}} if teacher else {}


def encoder_changes(encoder: StrPath | None) -> dict[str, Any]:
    return {"encoder": {"name": str(encoder)}} if encoder else {}


def trained(system: str, given: TrainingFiles, config: Config, seed: int) -> Bundle:
    layout, earlier = config.study_defaults.layout, given.start_from
    _check_encoder(system, given, config)
    is_xpos_first = bool(given.layers) and given.layers[0].lower() == "xpos"
    if is_xpos_first and layout.tag_column is None:
        layout = layout.model_copy(update={"tag_column": "xpos"})  # the first layer is the tag
    data = _training_data(given, layout, config)
    speech, treebank = data.speech, data.treebank
    unused = [] if given.layers or earlier else usual_layers(speech)
    if unused and "layers" in config.system(system).takes:
        logger.info("the corpus also has %s: learn them with --layers all", ", ".join(unused))
    tags = tag_set(speech)
    defaults = _defaults(data, earlier, config, system)
    held_out = list(without_tags(sentences_of(given.calibrate, layout, tags), defaults.drop_tags))
    if given.calibrate:
        refuse_trained_on(held_out, speech)
        refuse_other_tagset(tag_set(held_out), tags, "the training files")
    lexicon, hyperparameters = given.lexicon, config.hyperparameters({})
    if config.encoder.name:
        lexicon = pretrained_lexicon(config)
    elif config.system(system).needs and not (lexicon or earlier):
        lexicon = _from_the_words_at_hand([*speech, *treebank], given, defaults, config, system)
        hyperparameters = config.hyperparameters(
            {"bilstm": config.bilstm.with_no_text.model_dump()}
        )
    turns = given.untagged.words(defaults.tokeniser, config.marks) if given.has_teacher else None
    data = data._replace(lexicon=lexicon, untagged=turns)
    model = fit_model(system, data, hyperparameters, defaults, seed)
    if given.calibrate:
        temperature = best_temperature([Outcomes.of(model.predictor, held_out)])
        logger.info("calibrated, with a temperature of %.2f", temperature)
        defaults = defaults.model_copy(update={"temperature": temperature})
        return Bundle(model.run, model.lexicon, model.system, defaults)
    return model


def _check_encoder(system: str, given: TrainingFiles, config: Config) -> None:
    if not config.encoder.name:
        return
    if "encoder" not in config.system(system).needs:
        raise LexadaptError(f"the system {system} cannot use an --encoder; bilstm can")
    if given.start_from:
        raise LexadaptError("an earlier model brings its own encoder, so leave --encoder out")
    if given.lexicon:
        raise LexadaptError("an --encoder takes the place of --vectors: give one of the two")


def _training_data(given: TrainingFiles, layout: Layout, config: Config) -> TrainingData:
    earlier = given.start_from
    speech = list(sentences_of(given.corpus, layout, earlier.predictor.tags if earlier else ()))
    treebank = sentences_of(given.treebank, Layout.plain("utf-8"), tag_set(speech))
    turns = []
    if given.untagged.paths and (given.layers or (earlier and earlier.predictor.turn_layers)):
        usual = earlier.defaults.tokeniser if earlier else config.study_defaults.tokeniser
        turns = given.untagged.sentences(learn_rules(speech, usual), config.marks)
    lemmas = earlier.predictor.layers.get(LEMMA) if earlier else None
    language = given.language or (earlier.predictor.language if earlier else None)
    speech = disguised_speech(speech, language, set(lemmas.labels) if lemmas else ())
    turns = disguised_speech(turns)
    data = training_data(without_stray_marks(speech), treebank, given.layers, earlier, turns)
    if not data.speech:
        files = ", ".join(str(part) for part in given.corpus if isinstance(part, Path))
        raise LexadaptError(f"{files}: no tagged word to train on".removeprefix(": "))
    _check_untagged(given, data)
    if LEMMA in data.layers and not (earlier or has_dictionary(given.language)):
        cause = (
            f"there is no dictionary of {given.language}"
            if given.language
            else "with no --language"
        )
        logger.info("%s: the lemmas of unseen words are guessed from their endings alone", cause)
    return data._replace(language=given.language)


def _check_untagged(given: TrainingFiles, data: TrainingData) -> None:
    """Refuses transcripts that nothing would be learned from."""
    if given.has_teacher or not given.untagged.paths:
        return
    names = [*data.layers, *(given.start_from.predictor.layers if given.start_from else ())]
    if not any(new_layer(name, ()).is_of_turns for name in names):
        raise LexadaptError(
            "--untagged transcripts serve a --teacher, or the layers `sentences` and `disfluency`: "
            "give both --teacher and --untagged, or name such --layers"
        )
    if not data.turns:
        raise LexadaptError("the --untagged transcripts have no full stop to learn sentences from")


def _defaults(
    data: TrainingData, earlier: Bundle | None, config: Config, system: str
) -> TaggingDefaults:
    usual = earlier.defaults.tokeniser if earlier else config.study_defaults.tokeniser
    known, temperature = (
        earlier.predictor.v_task if earlier else (),
        config.temperatures.get(system, 1),
    )
    defaults = TaggingDefaults.of(data.speech, usual, temperature, data.treebank, known)
    tags = tag_set(data.speech)
    if "upos" in data.layers and defaults.column == UPOS:  # a table names no column for its tags
        return defaults.model_copy(update={"column": XPOS})
    if earlier and (
        earlier.predictor.layer_with(tags) or not hardly_meet(tags, earlier.predictor.tags)
    ):
        dropped = sorted({*defaults.drop_tags, *earlier.defaults.drop_tags})
        return defaults.model_copy(update={"column": earlier.defaults.column, "drop_tags": dropped})
    return defaults


def _from_the_words_at_hand(
    tagged: list[Sentence],
    given: TrainingFiles,
    defaults: TaggingDefaults,
    config: Config,
    system: str,
) -> Lexicon:
    logger.info(
        "no --vectors are given, so they are learned from these files alone. For most languages, "
        "--encoder FacebookAI/xlm-roberta-base makes a better model"
    )
    untagged = given.untagged.words(defaults.tokeniser, config.marks) or ()
    turns = [*(sentence.forms for sentence in tagged), *untagged]
    words = Untagged(None, turns)
    lexicon = build_lexicon(words, defaults.tokeniser, config, 1, None, config.system(system))
    if not lexicon.contexts:
        return lexicon
    counts = Counter(normalise(form) for turn in turns for form in turn)
    return replace(lexicon, contexts=lexicon.contexts.of_repeated(counts))
