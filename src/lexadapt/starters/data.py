"""From a starter's files to what its model is trained on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexadapt.config.schema import Config
from lexadapt.config.starters import Starter
from lexadapt.corpus.layer_names import DISFLUENCY
from lexadapt.corpus.punctuation import without_marks, without_stray_marks
from lexadapt.corpus.reader import read_file
from lexadapt.corpus.sentence import Sentence, untagged
from lexadapt.corpus.settings import Layout
from lexadapt.downloads.store import Store
from lexadapt.layers.choice import chosen_layers, with_true_layers
from lexadapt.models.bundle import TaggingDefaults
from lexadapt.starters.fillers import with_fillers
from lexadapt.starters.guidelines import (
    with_penn_tags,
    with_persons_that_agree,
    with_trusted_lemmas,
    with_trusted_tags,
)
from lexadapt.starters.repairs import Repairer
from lexadapt.taggers.data import TrainingData
from lexadapt.taggers.registry import BEST
from lexadapt.text.languages import language_code
from lexadapt.transcripts.untagged import Speech

# Repairs for each word: few where the tags are learned, and as many as in talk where repairs are.
_REPAIRS_FOR_TAGS, _REPAIRS_FOR_TURNS = 0.015, 0.04


class StarterData(NamedTuple):
    data: TrainingData  # all but the lexicon
    defaults: TaggingDefaults
    # The speech that the lexicon reads beside Wikipedia. The written treebanks stay out of it, so
    # that training meets words that the lexicon lacks, as tagging will.
    said: list[list[str]]


def starter_data(entry: Starter, config: Config, store: Store) -> StarterData:
    of_studies = {name: pin for s in config.studies.values() for name, pin in s.downloads.items()}
    pins = {**of_studies, **entry.downloads}
    spoken_files, written_files, untagged_files = (
        [store.file(name, pins.get(name)) for name in names]
        for names in (entry.spoken, entry.written, entry.untagged)
    )
    written = _read(written_files, entry, ())
    spoken = _read(spoken_files, entry, written)
    spoken, written = (
        without_marks(corpus, entry.punctuation, True) for corpus in (spoken, written)
    )
    is_one_corpus = entry.same_guidelines or not spoken
    speech, treebank = ([*spoken, *written], []) if is_one_corpus else (spoken, written)
    defaults = TaggingDefaults.of(speech, entry.tokeniser, config.temperatures[BEST], treebank)
    originals = [*speech, *treebank]

    tag = entry.fillers.labels.get(entry.tag_column)
    fillers = entry.fillers
    if "respellings" in entry.without:
        fillers = fillers.model_copy(update={"respellings": {}})
    has_fillers, has_repairs = "fillers" not in entry.without, "repairs" not in entry.without
    for_tags, for_turns = (_REPAIRS_FOR_TAGS, _REPAIRS_FOR_TURNS) if tag and has_repairs else (0, 0)
    filled = list(with_fillers(written, fillers, tag)) if tag and has_fillers else written
    repairer = Repairer([*spoken, *written], fillers, entry.tag_column)
    repaired = [repairer.with_repairs(sentence, for_tags) for sentence in filled]
    speech, treebank = ([*spoken, *repaired], []) if is_one_corpus else (spoken, repaired)
    transcripts = Speech(untagged_files).sentences(defaults.tokeniser, config.marks)
    turns = _for_turns([*spoken, *filled] if tag else [], repairer, for_turns)

    speech, treebank = with_true_layers(without_stray_marks(speech)), with_true_layers(treebank)
    data = TrainingData(
        speech,
        treebank=treebank,
        layers=chosen_layers(["all"], speech, treebank),
        turns=[*turns, *transcripts],
        # One corpus is so large that reading it twice only takes time.
        turns_cover_speech=is_one_corpus and tag is not None,
        language=language_code(entry.language or entry.wikipedia),
        originals=originals,
    )
    return StarterData(data, defaults, [s.forms for s in (*spoken, *transcripts)])


def _for_turns(sentences: list[Sentence], repairer: Repairer, share: float) -> list[Sentence]:
    """Returns the sentences with many repairs, and with no layer but their disfluency."""
    repaired = with_true_layers(repairer.with_repairs(sentence, share) for sentence in sentences)
    return [
        untagged(s.forms, {DISFLUENCY: s.values(DISFLUENCY)})._replace(dialog=s.dialog, turn=s.turn)
        for s in repaired
    ]


def _read(files: Sequence[Path], entry: Starter, trusted: Sequence[Sentence]) -> list[Sentence]:
    layout = Layout.plain("utf-8")
    sentences = with_true_layers(s for path in files for s in read_file(path, layout))
    # It is read off the parse again, once the repairs are in.
    sentences = [sentence.without_layer(DISFLUENCY) for sentence in sentences]
    if entry.same_guidelines and "tags" not in entry.without:
        sentences = list(with_trusted_tags(sentences, trusted))
    if entry.same_guidelines and "lemmas" not in entry.without:
        sentences = list(with_trusted_lemmas(sentences, trusted))
    if entry.same_guidelines and "persons" not in entry.without:
        sentences = list(map(with_persons_that_agree, sentences))
    return list(with_penn_tags(sentences, trusted)) if entry.tag_column == "xpos" else sentences
