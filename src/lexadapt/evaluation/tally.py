"""The errors of a model or of another tool on tagged sentences, by kind of word and by tag."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from lexadapt.corpus.alignment import nearest_words
from lexadapt.corpus.sentence import Sentence, tag_set, without_tags
from lexadapt.corpus.tags import warn_of_odd_tags, warn_of_other_tagset
from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.scores import SCORED, Counts
from lexadapt.models.annotate import batches
from lexadapt.models.bundle import Bundle

logger = logging.getLogger(__name__)

_CONFUSIONS, _ENOUGH_DIALOGS, _STRETCHES, _MOST_UNITS = 10, 5, 30, 300


def score_model(model: Bundle, gold: Iterable[Sentence], resamples: int) -> dict[str, Any]:
    """Without the words whose tags were left out of its training."""
    tally, dropped = _Tally(), model.defaults.drop_tags
    if dropped:
        logger.info("left out, as in training: the words tagged %s", " ".join(dropped))
    for batch in batches(without_tags(gold, dropped), lambda sentence: len(sentence.forms)):
        tagged, category = model.predictor.tag([s.forms for s in batch]).tags, cache(model.category)
        for sentence, tags in zip(batch, tagged, strict=True):
            tally.add(sentence.dialog, sentence.tags, tags, map(category, sentence.forms))
    tally.warn(model.predictor.all_tags(), "the model")
    return tally.summary(resamples)


def score_predictions(
    theirs: Sequence[Sentence],
    name: str,
    gold: Sequence[Sentence],
    dropped: Collection[str],
    resamples: int,
) -> dict[str, Any]:
    """A word that they cut differently counts as an error."""
    tally, predicted = _Tally(), iter(nearest_words(gold, theirs, name))
    for sentence in gold:
        pairs = zip(sentence.tags, islice(predicted, len(sentence.tags)), strict=True)
        if kept := [pair for pair in pairs if pair[0] not in dropped]:
            tally.add(sentence.dialog, [tag for tag, _ in kept], [tag for _, tag in kept], ())
    tally.warn(tag_set(theirs), name)
    unmatched = sum(count for (_, tag), count in tally.pairs.items() if tag is None)
    return tally.summary(resamples) | {"cut_differently": unmatched}


class _Tally:
    def __init__(self) -> None:
        self.pairs: Counter[tuple[str, str | None]] = Counter()
        self._kinds: Counter[tuple[str, bool]] = Counter()  # and whether the tag was wrong
        self._dialogs: dict[str, int] = {}
        self._sentences: list[tuple[int, int, int]] = []  # the dialog, the errors and the words

    def add(
        self, dialog: str, gold: list[str], predicted: Sequence[str | None], kinds: Iterable[str]
    ) -> None:
        self.pairs.update(pairs := list(zip(gold, predicted, strict=True)))
        wrong = [ours != theirs for ours, theirs in pairs]
        self._kinds.update([*zip(kinds, wrong, strict=False), *(("All", own) for own in wrong)])
        number = self._dialogs.setdefault(dialog, len(self._dialogs))
        self._sentences.append((number, sum(wrong), len(wrong)))

    def warn(self, theirs: Collection[str], whose: str) -> None:
        gold = {tag for tag, _ in self.pairs}
        warn_of_odd_tags(gold, theirs)
        warn_of_other_tagset(gold, theirs, whose)

    def summary(self, resamples: int) -> dict[str, Any]:
        """Errors are in %, and None where there is no word."""
        words = {kind: self._kinds[kind, True] + self._kinds[kind, False] for kind in SCORED}
        by_tag: Counter[str] = Counter()
        for (tag, _), count in self.pairs.items():
            by_tag[tag] += count
        confusions = Counter({pair: n for pair, n in self.pairs.items() if pair[0] != pair[1]})
        return {
            **{kind: _percent(self._kinds[kind, True], words[kind]) for kind in SCORED},
            "words": words,
            "by_tag": {
                tag: {"words": count, "error": _percent(count - self.pairs[tag, tag], count)}
                for tag, count in sorted(by_tag.items())
            },
            "interval": self._interval(resamples),
            "confusions": [
                {"gold": gold, "predicted": predicted, "errors": count}
                for (gold, predicted), count in confusions.most_common(_CONFUSIONS)
            ],
        }

    def _interval(self, resamples: int) -> list[float] | None:
        """Over dialogs or, where there are few, over stretches of sentences."""
        if (count := len(self._sentences)) < 2:
            return None
        dialogs, errors, words = np.array(self._sentences).T
        stretches = np.arange(count) * min(count, _STRETCHES) // count
        units = dialogs % _MOST_UNITS if len(self._dialogs) >= _ENOUGH_DIALOGS else stretches
        counts = Counts(*(np.bincount(units, own)[None, :, None] for own in (errors, words)))
        _, low, high = error_interval(counts, resamples)
        return [round(float(low[0]), 4), round(float(high[0]), 4)]


def _percent(errors: int, words: int) -> float | None:
    return round(100 * errors / words, 4) if words else None
