"""Training a system's tag. `models.training` adds layers, teachers and earlier models."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus import tags as tagsets
from lexadapt.corpus.bio import are_valid_bio
from lexadapt.corpus.fingerprints import fingerprints
from lexadapt.corpus.punctuation import with_marks_aside
from lexadapt.corpus.sentence import Sentence, count_words, head, tag_set, task_vocabulary
from lexadapt.io.archive import State
from lexadapt.taggers.base import Dataset, Fit
from lexadapt.taggers.data import Trained, TrainingData
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import Trial
from lexadapt.text.privacy import disguised, keys_of
from lexadapt.text.words import is_punctuation, normalise
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

# A few stray marks in a training set do not teach punctuation.
_PUNCTUATED_SHARE = 0.005
_WORDS_CHECKED, _ENOUGH_TO_JUDGE = 2000, 100
_COLLAPSED_BEYOND = 0.35  # the share of errors beyond those of each word's commonest tag


def train(trial: Trial, data: TrainingData) -> Trained:
    data, values = prepare(trial, data)
    treebank = Dataset.of(data.treebank) if data.treebank else None
    return fit(
        trial, replace(Dataset.of(data.speech, values["tags"]), treebank=treebank), data, values
    )


def prepare(trial: Trial, data: TrainingData) -> tuple[TrainingData, dict[str, Any]]:
    """Returns the data as the system may see it, and what a run notes of it, such as its tags."""
    if not data.speech:
        raise LexadaptError("there is no tagged word to train on")
    data = data._replace(
        lexicon=_lexicon_for(trial, data), originals=data.originals or data.sentences
    )
    if trial.parent and not data.parent:
        data = data._replace(parent=train(trial.parent, data).run)
    speech = list(map(_disguised, data.speech))
    values = _describe(speech, data.language)
    if data.parent:
        values = _inherit(values, data.parent.values)
    treebank = [
        _disguised(sentence if values["knows_punctuation"] else with_marks_aside(sentence))
        for sentence in data.treebank
    ]
    treebank = [sentence for sentence in treebank if sentence.forms]
    tagsets.check_count(tag_set([*speech, *treebank]))
    turns = list(map(_disguised, data.turns))
    return data._replace(speech=speech, treebank=treebank, turns=turns), values


def fit(trial: Trial, dataset: Dataset, data: TrainingData, values: dict[str, Any]) -> Trained:
    """Takes what `prepare` returned, and the dataset that was made of it."""
    assert data.lexicon
    fit_system: Fit = resolve_name(trial.system.fit)
    learned = fit_system(replace(dataset, parent=data.parent), data.lexicon, trial)
    trained_on = fingerprints(data.originals, data.start_from.run.arrays if data.start_from else {})
    run = State({"system": trial.system.name, **values}, trained_on, {"learned": learned})
    return Trained(run, data.lexicon, _collapse(run, data.lexicon, data.speech, trial))


def _lexicon_for(trial: Trial, data: TrainingData) -> Lexicon:
    if data.start_from:
        if data.lexicon:
            raise LexadaptError("an earlier model brings its own vectors, so leave --vectors out")
        return data.start_from.lexicon
    lexicon, system = data.lexicon or Lexicon(Space.empty()), trial.system
    if "contexts" in system.needs and (lexicon.contexts or lexicon.pretrained):
        return lexicon
    if system.needs and not lexicon.space.dimensions:
        raise LexadaptError(
            f"{system.name} needs word vectors, and these have none: use those of `lexadapt embed`"
        )
    trial.settings.check_without_text(system.section)
    return lexicon


def _disguised(sentence: Sentence) -> Sentence:
    return sentence._replace(forms=list(map(disguised, sentence.forms)))


def knows_punctuation(speech: Sequence[Sentence]) -> bool:
    counts = Counter(form for sentence in speech for form in sentence.forms)
    marks = sum(count for form, count in counts.items() if is_punctuation(form))
    return tagsets.PUNCT in tag_set(speech) or marks > _PUNCTUATED_SHARE * counts.total()


def _describe(speech: Sequence[Sentence], language: str | None) -> dict[str, Any]:
    return {
        "tags": sorted(tag_set(speech)),
        "language": language,
        "v_task": keys_of(task_vocabulary(speech)),
        "disguises": True,  # it knows long numbers and addresses by their shapes
        "knows_punctuation": knows_punctuation(speech),
        "punctuation": tagsets.punctuation_tags(speech),
        "is_bio": are_valid_bio(sentence.tags for sentence in speech),
        "layers": [],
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


def _collapse(run: State, lexicon: Lexicon, speech: Sequence[Sentence], trial: Trial) -> str | None:
    """The error is set against that of each word's commonest tag, so noisy tags raise no alarm."""
    sample = head(speech, _WORDS_CHECKED)
    words = count_words(sample)
    if trial.system.plugin or words < _ENOUGH_TO_JUDGE:
        return None
    pairs = [(normalise(f), t) for s in sample for f, t in zip(s.forms, s.tags, strict=True)]
    commonest = {word: count for (word, _), count in reversed(Counter(pairs).most_common())}
    least_error = 1 - sum(commonest.values()) / words
    predictor = Predictor(run, lexicon, trial.system, trial.accelerator)
    guessed = (tag for tags in predictor.tag([s.forms for s in sample]).tags for tag in tags)
    error = sum(gold != tag for (_, gold), tag in zip(pairs, guessed, strict=True)) / words
    if error <= least_error + _COLLAPSED_BEYOND:
        return None
    return (
        f"{trial.system.name} errs on {error:.0%} of its training words: training has "
        "collapsed. Check its learning rate, its epochs and the vectors"
    )
