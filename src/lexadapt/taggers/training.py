"""The one way to prepare and run a training, for the workflow, the command and the API.

A run is one trained system, less the lexicon that all runs share.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.privacy import disguised, keys_of
from lexadapt.core.words import is_punctuation, normalise
from lexadapt.corpus import tags as tagsets
from lexadapt.corpus.fingerprints import fingerprints
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.partitions import head
from lexadapt.corpus.sentence import Sentence, count_words, task_vocabulary
from lexadapt.layers.layer import Layer
from lexadapt.layers.spans import are_valid_bio
from lexadapt.layers.turns import joined
from lexadapt.taggers.adapting import filled_in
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
    # The workflow makes these two in jobs of their own. Otherwise `train` makes them.
    taught: State | None = None
    parent: State | None = None


def train(spec: Spec, material: Material) -> Trained:
    """Trains a system, after the parent or the teacher that it needs."""
    _check_resources(spec, material)
    lexicon, start = _lexicon_for(spec, material), material.parent
    known = material.start_from.run.arrays if material.start_from else {}
    trained_on = fingerprints([*material.speech, *material.treebank], known)
    if material.start_from:
        start = material.start_from.run
        earlier = Predictor(start, lexicon, spec.system)
        material = material._replace(speech=filled_in(material.speech, earlier))
    elif spec.parent and not start:
        start = train(spec.parent, material).run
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
    task = Task.of(speech)
    values = _describe(task, speech)
    if start:
        values = _inherit(values, start.values)
    treebank = [s if values["knows_punctuation"] else _spoken(s) for s in material.treebank]
    treebank = [_disguised(sentence) for sentence in treebank if sentence.forms]
    tagsets.check_count({tag for sentence in (*speech, *treebank) for tag in sentence.tags})
    earlier = layers_of(start) if start else {}
    layers = [
        earlier.get(name, Layer(name=name)).learning(speech, treebank)
        for name in dict.fromkeys([*earlier, *material.layers])
    ]
    values["layers"] = [layer.model_dump() for layer in layers]
    turns = list(joined(speech)) if any(layer.name == SENTENCES for layer in layers) else []
    task = replace(
        Task.of(speech, values["tags"], layers),
        treebank=Task.of(treebank, layers=layers) if treebank else None,
        joined=Task.of(turns, values["tags"], layers) if turns else None,
        taught=taught,
        parent=start,
    )
    fit: Fit = resolve_name(spec.system.fit)
    learned = fit(task, lexicon, spec)
    return State({"system": spec.system.name, **values}, parts={"learned": learned})


def _disguised(sentence: Sentence) -> Sentence:
    return sentence._replace(forms=list(map(disguised, sentence.forms)))


def _describe(task: Task, speech: Sequence[Sentence]) -> dict[str, Any]:
    marks = np.array([is_punctuation(form) for form in task.tokens.forms])[task.tokens.ids]
    return {
        "tags": task.tags,
        "v_task": keys_of(task_vocabulary(speech)),
        "disguises": True,  # it knows long numbers and addresses by their shapes
        "knows_punctuation": tagsets.PUNCT in task.tags or bool(marks.mean() > _PUNCTUATED_SHARE),
        "punctuation": tagsets.punctuation_tags(speech),
        "is_bio": are_valid_bio(sentence.tags for sentence in speech),
    }


def _inherit(new: dict[str, Any], earlier: dict[str, Any]) -> dict[str, Any]:
    """An earlier run's tags are kept, unless they are of another tagset."""
    v_task = keys_of([*new["v_task"], *earlier["v_task"]])
    if tagsets.hardly_meet(new["tags"], earlier["tags"]):
        logger.warning("the earlier model has another tagset, so only the new tags are kept")
        return new | {"v_task": v_task}
    return new | {
        "tags": sorted({*new["tags"], *earlier["tags"]}),
        "v_task": v_task,
        "knows_punctuation": new["knows_punctuation"] or earlier["knows_punctuation"],
        "punctuation": new["punctuation"] | earlier["punctuation"],
    }


def _spoken(sentence: Sentence) -> Sentence:
    return sentence.only([not is_punctuation(form) for form in sentence.forms])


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
        f"{spec.system.name} errs on {error:.0%} of its own training words: training has "
        "collapsed. Check its learning rate, its epochs and the vectors"
    )
