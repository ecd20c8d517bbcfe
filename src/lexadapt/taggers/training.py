"""The one way to prepare and run a training, for the workflow, the command and the API.

A run is one trained system, less the lexicon that all runs share.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, NamedTuple

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.privacy import disguised, keys_of
from lexadapt.core.words import is_punctuation, normalise
from lexadapt.corpus import tags as tagsets
from lexadapt.corpus.fingerprints import fingerprints
from lexadapt.corpus.partitions import head
from lexadapt.corpus.sentence import Sentence, count_words, tag_set, task_vocabulary
from lexadapt.layers.kinds import new_layer
from lexadapt.layers.layer import Layer, Lessons
from lexadapt.layers.spans import are_valid_bio
from lexadapt.layers.turns import training_turns
from lexadapt.taggers.adapting import filled_in
from lexadapt.taggers.annotation import with_turn_layers
from lexadapt.taggers.base import Fit, Task
from lexadapt.taggers.predictor import Predictor, layers_of
from lexadapt.taggers.system import Spec
from lexadapt.taggers.teaching import as_task, first_words, teach
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

# A few stray marks in a training set do not teach punctuation.
_PUNCTUATED_SHARE = 0.005
_WORDS_CHECKED, _ENOUGH_TO_JUDGE = 2000, 100
_COLLAPSED_BEYOND = 0.35  # the share of errors beyond those of each word's commonest tag


class Trained(NamedTuple):
    run: State
    lexicon: Lexicon  # the one that the run tags with
    collapse: str | None = None  # a message, if it errs on far too many of its training words


class Material(NamedTuple):
    """All that a training is given."""

    speech: Sequence[Sentence]
    lexicon: Lexicon | None = None
    treebank: Sequence[Sentence] = ()
    start_from: Trained | None = None  # an earlier model
    untagged: Iterable[Sequence[str]] | None = None  # turns, for a teacher to tag
    layers: Sequence[str] = ()  # the columns to learn beside the tag
    turns: Sequence[Sentence] = ()  # further speech, with no tags, for the layers of turns
    turns_cover_speech: bool = False  # then those layers learn from `turns` alone
    language: str | None = None
    originals: Sequence[Sentence] = ()  # the sentences as they were, if `speech` is made from them
    # The workflow makes these two in separate jobs. Otherwise `train` makes them.
    taught: State | None = None
    parent: State | None = None


def train(spec: Spec, material: Material) -> Trained:
    """Trains a system, after the parent or the teacher that it needs."""
    _check_resources(spec, material)
    lexicon, start = _lexicon_for(spec, material), material.parent
    known = material.start_from.run.arrays if material.start_from else {}
    trained_on = fingerprints(material.originals or [*material.speech, *material.treebank], known)
    earlier = None
    if material.start_from:
        start = material.start_from.run
        earlier = Predictor(start, lexicon, spec.system)
    elif spec.parent and not start:
        start = train(spec.parent, material).run
    material = material._replace(
        turns=_turns_to_learn(material, earlier),
        speech=filled_in(material.speech, earlier) if earlier else material.speech,
    )
    taught = material.taught
    if spec.teacher and material.untagged is not None:
        taught = _teach(spec.teacher, material, material.untagged)
    run = _fit(spec, material, lexicon, start, as_task(taught) if taught else None)
    run = replace(run, arrays=trained_on)
    return Trained(run, lexicon, _collapse(run, lexicon, material.speech, spec))


def _check_resources(spec: Spec, material: Material) -> None:
    system = spec.system
    if not material.speech:
        raise LexadaptError("there is no tagged word to train on")
    given = {
        "treebank": material.treebank,
        "start_from": material.start_from,
        "teacher": material.untagged or material.taught,
        "layers": material.layers,
    }
    for name, resource in given.items():
        if resource and name not in system.takes:
            raise LexadaptError(f"the system {system.name} cannot use `{name}`; bilstm can")
    if material.start_from and (earlier := material.start_from.run.values["system"]) != system.name:
        raise LexadaptError(f"{system.name} cannot start from a model of {earlier}")


def _lexicon_for(spec: Spec, material: Material) -> Lexicon:
    if material.start_from:
        if material.lexicon:
            raise LexadaptError("an earlier model brings its own vectors, so leave --vectors out")
        return material.start_from.lexicon
    lexicon, system = material.lexicon or Lexicon(Space.empty()), spec.system
    if "contexts" in system.needs and lexicon.contexts:
        return lexicon
    if system.needs and not lexicon.space.dimensions:
        raise LexadaptError(
            f"{system.name} needs word vectors, and these have none: use those of `lexadapt embed`"
        )
    spec.settings.check_without_text(system.section)
    return lexicon


def _turns_to_learn(material: Material, earlier: Predictor | None) -> list[Sentence]:
    """Returns whole turns for the layers of turns, or none if there is nothing to learn."""
    names = [name for name in material.layers if new_layer(name, ()).is_of_turns]
    names += [layer.name for layer in earlier.turn_layers] if earlier else []
    if not names:
        return []
    # A first training has nothing better than to take each whole turn for one sentence.
    speech = [s if earlier else s._replace(is_turn=False) for s in material.speech]
    with_marks = earlier.knows_punctuation if earlier else _knows_punctuation(speech)
    corpora = [material.turns] if material.turns_cover_speech else [speech, material.turns]
    turns = [
        turn
        for corpus in corpora
        for turn in training_turns(corpus, with_marks)
        if any(value is not None for name in names for value in turn.values(name))
    ]
    return with_turn_layers(earlier, turns) if earlier else turns


def _teach(spec: Spec, material: Material, untagged: Iterable[Sequence[str]]) -> State:
    turns = first_words(untagged, spec.settings.words)  # first, as it may refuse them
    logger.info("fine-tuning the teacher, %s", spec.settings.encoder)
    teacher = train(spec, Material(material.speech, treebank=material.treebank))
    if teacher.collapse:
        logger.warning("%s", teacher.collapse)
    predictor = Predictor(teacher.run, teacher.lexicon, spec.system, spec.accelerator)
    return teach(predictor, turns, spec.settings.soft_labels)


def _fit(
    spec: Spec, material: Material, lexicon: Lexicon, start: State | None, taught: Task | None
) -> State:
    speech = list(map(_disguised, material.speech))
    values = _describe(speech, material.language)
    if start:
        values = _inherit(values, start.values)
    treebank = [
        _disguised(sentence if values["knows_punctuation"] else sentence.without_punctuation())
        for sentence in material.treebank
    ]
    treebank = [sentence for sentence in treebank if sentence.forms]
    tagsets.check_count(tag_set([*speech, *treebank]))
    layers = _layers(material.layers, Lessons(speech, treebank, values["language"]), start)
    values["layers"] = [layer.model_dump() for layer in layers]
    of_words = [layer for layer in layers if not layer.is_of_turns]
    of_turns = [layer for layer in layers if layer.is_of_turns]
    turns = list(map(_disguised, material.turns))
    task = replace(
        Task.of(speech, values["tags"], of_words),
        treebank=Task.of(treebank, layers=of_words) if treebank else None,
        turns=Task.of(turns, layers=of_turns) if turns else None,
        taught=taught,
        parent=start,
    )
    fit: Fit = resolve_name(spec.system.fit)
    learned = fit(task, lexicon, spec)
    return State({"system": spec.system.name, **values}, parts={"learned": learned})


def _layers(names: Sequence[str], lessons: Lessons, start: State | None) -> list[Layer]:
    """Returns an earlier run's layers and then the new ones, with what the lessons add."""
    earlier = layers_of(start) if start else {}
    new = [new_layer(name, lessons.sentences) for name in names if name not in earlier]
    return [layer.learning(lessons) for layer in (*earlier.values(), *new)]


def _disguised(sentence: Sentence) -> Sentence:
    return sentence._replace(forms=list(map(disguised, sentence.forms)))


def _knows_punctuation(speech: Sequence[Sentence]) -> bool:
    counts = Counter(form for sentence in speech for form in sentence.forms)
    marks = sum(count for form, count in counts.items() if is_punctuation(form))
    return tagsets.PUNCT in tag_set(speech) or marks > _PUNCTUATED_SHARE * counts.total()


def _describe(speech: Sequence[Sentence], language: str | None) -> dict[str, Any]:
    return {
        "tags": sorted(tag_set(speech)),
        "language": language,
        "v_task": keys_of(task_vocabulary(speech)),
        "disguises": True,  # it knows long numbers and addresses by their shapes
        "knows_punctuation": _knows_punctuation(speech),
        "punctuation": tagsets.punctuation_tags(speech),
        "is_bio": are_valid_bio(sentence.tags for sentence in speech),
    }


def _inherit(new: dict[str, Any], earlier: dict[str, Any]) -> dict[str, Any]:
    """An earlier run's tags are kept, unless they are of another tagset."""
    v_task = keys_of([*new["v_task"], *earlier["v_task"]])
    new = new | {"language": new["language"] or earlier["language"]}
    if tagsets.hardly_meet(new["tags"], earlier["tags"]):
        logger.warning("the earlier model has another tagset, so only the new tags are kept")
        return new | {"v_task": v_task}
    return new | {
        "tags": sorted({*new["tags"], *earlier["tags"]}),
        "v_task": v_task,
        "knows_punctuation": new["knows_punctuation"] or earlier["knows_punctuation"],
        "punctuation": new["punctuation"] | earlier["punctuation"],
    }


def _collapse(run: State, lexicon: Lexicon, speech: Sequence[Sentence], spec: Spec) -> str | None:
    """The error is set against that of each word's commonest tag, so noisy tags raise no alarm."""
    sample = head(speech, _WORDS_CHECKED)
    words = count_words(sample)
    if spec.system.plugin or words < _ENOUGH_TO_JUDGE:
        return None
    pairs = [(normalise(f), t) for s in sample for f, t in zip(s.forms, s.tags, strict=True)]
    commonest = {word: count for (word, _), count in reversed(Counter(pairs).most_common())}
    least_error = 1 - sum(commonest.values()) / words
    predictor = Predictor(run, lexicon, spec.system, spec.accelerator)
    guessed = (tag for tags in predictor.tag([s.forms for s in sample]).tags for tag in tags)
    error = sum(gold != tag for (_, gold), tag in zip(pairs, guessed, strict=True)) / words
    if error <= least_error + _COLLAPSED_BEYOND:
        return None
    return (
        f"{spec.system.name} errs on {error:.0%} of its training words: training has "
        "collapsed. Check its learning rate, its epochs and the vectors"
    )
