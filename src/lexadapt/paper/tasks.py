"""Other annotation cast as tagging, so that the paper's systems can learn it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD
from lexadapt.corpus.sentence import Sentence

TaskName = Literal["tag", "feats", "parse"]

_MOST_LABELS = 150  # the CRF's time grows with their square
_RARE = "rare"


def relabelled(sentences: Sequence[Sentence], task: TaskName) -> list[Sentence]:
    """Returns the sentences with the task's labels in place of their tags."""
    if task == "tag":
        return list(sentences)
    return [s._replace(tags=_labels(s, task), layers={}) for s in sentences]


def for_training(sentences: Sequence[Sentence], task: TaskName) -> list[Sentence]:
    """Returns `relabelled`, with the rarest labels as one. A guess of that one is always wrong."""
    if task == "tag":
        return list(sentences)
    labelled = relabelled(sentences, task)
    counts = Counter(label for sentence in labelled for label in sentence.tags)
    common = dict(counts.most_common(_MOST_LABELS))
    return [s._replace(tags=[x if x in common else _RARE for x in s.tags]) for s in labelled]


def _labels(sentence: Sentence, task: TaskName) -> list[str]:
    if task == "feats":
        return _whole_layer(sentence, FEATS)
    arcs = zip(_whole_layer(sentence, HEAD), _whole_layer(sentence, DEPREL), strict=True)
    # As in LAS, a relation's subtype does not count.
    return [
        f"{relation.partition(':')[0]}{head - word:+d}" if head else "root"
        for word, (head, relation) in enumerate(arcs, 1)
    ]


def _whole_layer(sentence: Sentence, name: str) -> list[Any]:
    if None in (values := sentence.values(name)):
        raise LexadaptError(
            f"this task needs every word's {name}, which sentence {sentence.name} of "
            f"{sentence.dialog} lacks"
        )
    return values
