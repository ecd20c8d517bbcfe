"""Training with all that the paper's systems lack: layers, a teacher and an earlier model."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import HEAD, PARSE
from lexadapt.corpus.punctuation import without_marks
from lexadapt.corpus.sentence import Sentence, tag_set
from lexadapt.corpus.tags import PUNCT
from lexadapt.io.archive import State
from lexadapt.layers.annotation import with_turn_layers
from lexadapt.layers.annotator import Annotator, layers_of
from lexadapt.layers.choice import chosen_layers, with_true_layers
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.layers.kinds import new_layer
from lexadapt.layers.layer import Layer
from lexadapt.layers.turns import training_turns
from lexadapt.neural.adapting import count_corrections, filled_in
from lexadapt.neural.teaching import as_dataset, first_words, teach
from lexadapt.taggers import fit
from lexadapt.taggers.data import Trained, TrainingData
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import Trial
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)


class EarlierModel(Protocol):
    """What a training needs of the model that it starts from."""

    run: State
    lexicon: Lexicon
    predictor: Annotator

    @property
    def drop_tags(self) -> Sequence[str]: ...


def training_data(
    speech: Sequence[Sentence],
    treebank: Iterable[Sentence],
    layers: Sequence[str],
    earlier: EarlierModel | None,
    turns: Sequence[Sentence] = (),
) -> TrainingData:
    """Returns the sentences to train on, and the columns that the asked `layers` add."""
    if earlier:
        speech = without_marks(speech, _left_out_by(earlier, speech), as_context=True)
        known = {PARSE if name == HEAD else name for name in earlier.predictor.layers}
        layers = [name for name in layers if name not in known]
    speech, written = with_true_layers(speech), with_true_layers(treebank)
    columns = chosen_layers(layers, speech, [*written, *turns]) if speech else []
    start = Trained(earlier.run, earlier.lexicon) if earlier else None
    return TrainingData(speech, treebank=written, start_from=start, layers=columns, turns=turns)


def _left_out_by(earlier: EarlierModel, speech: Sequence[Sentence]) -> Sequence[str]:
    """The words that an earlier model left out stay out, so that it need not learn them anew."""
    has_other_tagset = earlier.predictor.layer_with(tag_set(speech)) == "upos"
    return [PUNCT] if has_other_tagset and earlier.drop_tags else earlier.drop_tags


def train(trial: Trial, data: TrainingData) -> Trained:
    _check_resources(trial, data)
    earlier = None
    if data.start_from:
        earlier = Annotator(data.start_from.run, data.start_from.lexicon, trial.system)
        data = data._replace(parent=data.start_from.run, originals=data.originals or data.sentences)
    data = data._replace(
        turns=_turns_to_learn(data, earlier),
        speech=filled_in(data.speech, earlier) if earlier else data.speech,
    )
    if trial.teacher and data.untagged is not None:
        data = data._replace(taught=_teach(trial.teacher, data, data.untagged))
    data, values = fit.prepare(trial, data)
    layers = _layers(data._replace(language=values["language"]))
    values["layers"] = [layer.model_dump() for layer in layers]
    dataset = _dataset(data, values["tags"], layers)
    if earlier and earlier.word_layers:
        dataset = replace(dataset, corrections=count_corrections(data.sentences, earlier))
    return fit.fit(trial, dataset, data, values)


def _layers(data: TrainingData) -> list[Layer]:
    """Returns an earlier run's layers and then the new ones, with what the data add to each."""
    earlier = layers_of(data.parent) if data.parent else {}
    new = [new_layer(name, data.sentences) for name in data.layers if name not in earlier]
    return [layer.learning(data) for layer in (*earlier.values(), *new)]


def _dataset(data: TrainingData, tags: list[str], layers: list[Layer]) -> LayeredDataset:
    of_words = [layer for layer in layers if not layer.is_of_turns]
    of_turns = [layer for layer in layers if layer.is_of_turns]
    return replace(
        LayeredDataset.of(data.speech, tags).with_layers(of_words),
        treebank=LayeredDataset.of(data.treebank).with_layers(of_words) if data.treebank else None,
        turns=LayeredDataset.of(data.turns).with_layers(of_turns) if data.turns else None,
        taught=as_dataset(data.taught) if data.taught else None,
    )


def _check_resources(trial: Trial, data: TrainingData) -> None:
    system = trial.system
    given = {
        "treebank": data.treebank,
        "start_from": data.start_from,
        "teacher": data.untagged or data.taught,
        "layers": data.layers,
    }
    for name, resource in given.items():
        if resource and name not in system.takes:
            raise LexadaptError(f"the system {system.name} cannot use `{name}`; bilstm can")
    if data.start_from and (earlier := data.start_from.run.values["system"]) != system.name:
        raise LexadaptError(f"{system.name} cannot start from a model of {earlier}")


def _turns_to_learn(data: TrainingData, earlier: Annotator | None) -> list[Sentence]:
    """Returns whole turns for the layers of turns, or none if there is nothing to learn."""
    names = [name for name in data.layers if new_layer(name, ()).is_of_turns]
    names += [layer.name for layer in earlier.turn_layers] if earlier else []
    if not names:
        return []
    # A first training has nothing better than to take each whole turn for one sentence.
    speech = [s if earlier else s._replace(is_turn=False) for s in data.speech]
    with_marks = earlier.knows_punctuation if earlier else fit.knows_punctuation(speech)
    corpora = [data.turns] if data.turns_cover_speech else [speech, data.turns]
    turns = [
        turn
        for corpus in corpora
        for turn in training_turns(corpus, with_marks)
        if any(value is not None for name in names for value in turn.values(name))
    ]
    return with_turn_layers(earlier, turns) if earlier else turns


def _teach(trial: Trial, data: TrainingData, untagged: Iterable[Sequence[str]]) -> State:
    turns = first_words(untagged, trial.settings.words)  # first, as it may refuse them
    logger.info("fine-tuning the teacher, %s", trial.settings.encoder)
    teacher = train(trial, TrainingData(data.speech, treebank=data.treebank))
    if teacher.collapse:
        logger.warning("%s", teacher.collapse)
    predictor = Predictor(teacher.run, teacher.lexicon, trial.system, trial.accelerator)
    return teach(predictor, turns, trial.settings.soft_labels)
