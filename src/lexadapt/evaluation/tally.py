"""What `evaluate` reports: errors by kind of word, by tag and by layer, with 95% intervals."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lexadapt.corpus.layer_names import TAG
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import is_spoken
from lexadapt.layers.kinds import new_layer
from lexadapt.layers.layer import OUTSIDE
from lexadapt.layers.measures import measure_columns
from lexadapt.paper.scores.bootstrap import error_interval
from lexadapt.paper.scores.counts import SCORED, Counts, measures_of, of_measure
from lexadapt.paper.scores.predictions import side_by_side

_CONFUSIONS = 10


def tally(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    category_of: Callable[[str], str],
    resamples: int,
) -> dict[str, Any]:
    """Errors are in %, and None where there is no word."""
    if new_layer(TAG, map(_with_tag_layer, gold)).is_scored_by_f1:
        gold, predicted = (list(map(_with_tag_layer, side)) for side in (gold, predicted))
    names = dict.fromkeys(name for sentence in gold for name in sentence.layers)
    layers = {name: new_layer(name, gold) for name in names}
    columns = side_by_side(gold, [sentence.tags for sentence in predicted], category_of)
    frame = pd.DataFrame(columns | measure_columns(gold, predicted, layers.values()), dtype=object)
    frame["sentence"] = np.repeat(np.arange(len(gold)), [len(sentence.forms) for sentence in gold])
    frame["is_spoken"] = np.array(list(map(is_spoken, frame["form"], frame["gold"])), bool)
    by_layer = {}
    for name in measures_of(frame):
        words, layer = of_measure(frame, name), layers.get(name)
        if layer and layer.is_scored_by_f1:
            by_layer[name] = _spans(words, resamples)
            continue
        by_layer[name] = _rate(words[words["is_spoken"]], resamples)
        by_layer[name]["with_punctuation"] = _rate(words, resamples)
        if layer and layer.labels_to_report:
            by_layer[name]["by_label"] = {x: label_scores(words, x) for x in layer.labels_to_report}
    counts = Counts.of([frame])
    errors, totals = (counted.sum(axis=(0, 1)).astype(int).tolist() for counted in counts[:2])
    wrong = frame[frame["gold"] != frame["predicted"]]
    confusions = Counter(zip(wrong["gold"], wrong["predicted"], strict=True))
    errors_by_tag = Counter(wrong["gold"])
    return {
        **dict(zip(SCORED, map(_percent, errors, totals), strict=True)),
        "words": dict(zip(SCORED, totals, strict=True)),
        "by_tag": {
            tag: {"words": count, "error": _percent(errors_by_tag[tag], count)}
            for tag, count in sorted(Counter(frame["gold"]).items())
        },
        "interval": _rate(frame, resamples)["interval"],
        "without_punctuation": _rate(frame[frame["is_spoken"]], resamples),
        "layers": by_layer,
        "confusions": [
            {"gold": right, "predicted": guess or None, "errors": count}
            for (right, guess), count in confusions.most_common(_CONFUSIONS)
        ],
    }


def label_scores(words: pd.DataFrame, label: str) -> dict[str, Any]:
    is_gold, is_guessed = words["gold"] == label, words["predicted"] == label
    return f1_scores(*(int(mask.sum()) for mask in (is_gold & is_guessed, is_gold, is_guessed)))


def f1_scores(right: int, gold: int, guessed: int) -> dict[str, Any]:
    return {
        "precision": _percent(right, guessed),
        "recall": _percent(right, gold),
        "f1": _percent(2 * right, gold + guessed),
        "spans": gold,
    }


def _with_tag_layer(sentence: Sentence) -> Sentence:
    return sentence.with_layers({TAG: sentence.tags})


def _spans(words: pd.DataFrame, resamples: int) -> dict[str, Any]:
    """1 - F1 is the share of errors among the gold's spans and the guessed ones together."""
    gold, guessed = (words[~words[side].isin([OUTSIDE, ""])] for side in ("gold", "predicted"))
    rate = _rate(pd.concat([gold, guessed]).sort_index(), resamples)
    rate["spans_and_guesses"] = rate.pop("words")
    return rate | f1_scores(int((gold["gold"] == gold["predicted"]).sum()), len(gold), len(guessed))


def _rate(words: pd.DataFrame, resamples: int) -> dict[str, Any]:
    counts, interval = Counts.of([words]), None
    if words["sentence"].nunique() > 1:
        _, low, high = error_interval(counts, resamples)
        interval = [round(float(low[0]), 4), round(float(high[0]), 4)]
    error = _percent(int(counts.errors[..., 0].sum()), len(words))
    return {"error": error, "words": len(words), "interval": interval}


def _percent(part: int, total: int) -> float | None:
    return round(100 * part / total, 4) if total else None
