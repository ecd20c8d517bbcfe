"""The one way to train. A run is one trained system, less the lexicon that all runs share."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.core.words import is_punctuation, normalise
from lexadapt.corpus import tags as tagsets
from lexadapt.corpus.partitions import head
from lexadapt.corpus.sentence import Sentence, count_words, task_vocabulary
from lexadapt.taggers.base import Fit, Spec, Task
from lexadapt.taggers.predictor import Predictor
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)

# A few stray marks in a training set do not teach punctuation.
_PUNCTUATED_SHARE = 0.005
_WORDS_CHECKED, _ENOUGH_TO_JUDGE = 2000, 100


class Material(NamedTuple):
    """All that is tagged."""

    speech: Sequence[Sentence]
    treebank: Sequence[Sentence] = ()
    taught: Task | None = None


def fit(spec: Spec, material: Material, lexicon: Lexicon, parent: State | None = None) -> State:
    """`parent` is a run of the system's own parent, or that of an earlier model."""
    if not (speech := material.speech):
        raise LexadaptError("there is no tagged word to train on")
    task = Task.of(speech)
    values = _describe(task, speech)
    if parent:
        values = _inherit(values, parent.values)
        task = Task.of(speech, known=values["tags"])
    treebank = [s if values["knows_punctuation"] else _spoken(s) for s in material.treebank]
    treebank = [sentence for sentence in treebank if sentence.forms]
    tagsets.check_count({tag for sentence in (*speech, *treebank) for tag in sentence.tags})
    task = replace(
        task,
        treebank=Task.of(treebank) if treebank else None,
        taught=material.taught,
        parent=parent,
    )
    train: Fit = resolve_name(spec.system.fit)
    run = State(
        {"system": spec.system.name, **values}, parts={"learned": train(task, lexicon, spec)}
    )
    if not spec.system.plugin:
        _warn_of_collapse(Predictor(run, lexicon, spec.system, spec.accelerator), speech, spec)
    return run


def _describe(task: Task, speech: Sequence[Sentence]) -> dict[str, Any]:
    marks = np.array([is_punctuation(form) for form in task.tokens.forms])[task.tokens.ids]
    return {
        "tags": task.tags,
        "v_task": task_vocabulary(speech),
        "knows_punctuation": tagsets.PUNCT in task.tags or bool(marks.mean() > _PUNCTUATED_SHARE),
        "punctuation": tagsets.punctuation_tags(speech),
    }


def _inherit(own: dict[str, Any], earlier: dict[str, Any]) -> dict[str, Any]:
    """An earlier run's tags are kept, unless they are of another tagset."""
    v_task = sorted({*own["v_task"], *earlier["v_task"]})
    if tagsets.hardly_meet(own["tags"], earlier["tags"]):
        logger.warning("the earlier model has another tagset, so only the new tags are kept")
        return own | {"v_task": v_task}
    return {
        "tags": sorted({*own["tags"], *earlier["tags"]}),
        "v_task": v_task,
        "knows_punctuation": own["knows_punctuation"] or earlier["knows_punctuation"],
        "punctuation": own["punctuation"] | earlier.get("punctuation", {}),
    }


def _spoken(sentence: Sentence) -> Sentence:
    kept = [i for i, form in enumerate(sentence.forms) if not is_punctuation(form)]
    return sentence._replace(
        forms=[sentence.forms[i] for i in kept], tags=[sentence.tags[i] for i in kept]
    )


def _warn_of_collapse(predictor: Predictor, speech: Sequence[Sentence], spec: Spec) -> None:
    """Set against the commonest tag of each word, so that noisy tags raise no alarm."""
    sample = head(speech, _WORDS_CHECKED)
    if (words := count_words(sample)) < _ENOUGH_TO_JUDGE:
        return
    pairs = [(normalise(f), t) for s in sample for f, t in zip(s.forms, s.tags, strict=True)]
    best = {word: count for (word, _), count in reversed(Counter(pairs).most_common())}
    guessed = (tag for tags in predictor.tag([s.forms for s in sample]).tags for tag in tags)
    error = sum(gold != tag for (_, gold), tag in zip(pairs, guessed, strict=True)) / words
    if error > 1 - sum(best.values()) / words + 0.35:
        logger.warning(
            "%s errs on %.0f%% of its own training words: training has collapsed. Check its "
            "learning rate, its epochs and the vectors",
            spec.system.name,
            100 * error,
        )
