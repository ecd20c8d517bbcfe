"""The errors of a model or of another tool on tagged sentences, by kind of word and by tag."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import compress, islice
from typing import Any

import numpy as np

from lexadapt.core.words import is_punctuation
from lexadapt.corpus.alignment import nearest_words
from lexadapt.corpus.fingerprints import scorable
from lexadapt.corpus.sentence import Sentence, count_words, tag_set, without_tags
from lexadapt.corpus.tags import PUNCT, refuse_other_tagset, warn_of_odd_tags
from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.scores import SCORED, Counts
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.annotate import batches

logger = logging.getLogger(__name__)

_CONFUSIONS, _ENOUGH_DIALOGS, _STRETCHES, _MOST_UNITS = 10, 5, 30, 300


def score_model(model: Bundle, gold: Iterable[Sentence], resamples: int) -> dict[str, Any]:
    """Leaves out the words whose tags its training left out, and the dialogs that it trained on."""
    tally, dropped = _Tally(), model.defaults.drop_tags
    if dropped:
        logger.info("left out, as in training: the words tagged %s", " ".join(dropped))
    scored = scorable(list(without_tags(gold, dropped)), model.run.arrays)
    if trained_on := count_words(scored.left_out):
        logger.warning(
            "left out %s sentences (%s words) of dialogs that the model was trained on",
            *(f"{number:,}" for number in (len(scored.left_out), trained_on)),
        )
    tally.check(tag_set(scored.sentences), model.predictor.all_tags(), "the model")
    for batch in batches(scored.sentences, lambda sentence: len(sentence.forms)):
        tagged, category = model.predictor.tag([s.forms for s in batch]).tags, cache(model.category)
        for sentence, tags in zip(batch, tagged, strict=True):
            tally.add(sentence, tags, map(category, sentence.forms))
    overlap = {"training_error": scored.is_training_set, "left_out_as_trained_on": trained_on}
    return tally.summary(resamples) | overlap


def score_predictions(
    theirs: Sequence[Sentence],
    name: str,
    gold: Sequence[Sentence],
    dropped: Collection[str],
    resamples: int,
) -> dict[str, Any]:
    """A word that they cut differently counts as an error."""
    tally, predicted = _Tally(), iter(nearest_words(gold, theirs, name))
    tally.check(tag_set(gold) - {*dropped}, tag_set(theirs), name)
    for sentence in gold:
        pairs = zip(sentence.tags, islice(predicted, len(sentence.tags)), strict=True)
        tags = [tag for gold_tag, tag in pairs if gold_tag not in dropped]
        for kept in without_tags([sentence], dropped):
            tally.add(kept, tags, ())
    unmatched = sum(count for (_, tag), count in tally.pairs.items() if tag is None)
    return tally.summary(resamples) | {"cut_differently": unmatched}


def _is_spoken(form: str, tag: str) -> bool:
    """The possessive ' of the Penn Treebank is a word."""
    return tag != PUNCT and (form.isalnum() or not is_punctuation(form) or tag in ("POS", "PART"))


class _Tally:
    def __init__(self) -> None:
        self.pairs: Counter[tuple[str, str | None]] = Counter()
        self._kinds: Counter[tuple[str, bool]] = Counter()  # and whether the tag was wrong
        self._dialogs: dict[str, int] = {}
        # For each sentence: its dialog, its errors and its words; and the same without punctuation.
        self._sentences: list[tuple[int, int, int]] = []
        self._spoken: list[tuple[int, int, int]] = []

    def check(self, gold: Collection[str], theirs: Collection[str], whose: str) -> None:
        warn_of_odd_tags(gold, theirs)
        refuse_other_tagset({*gold} - {PUNCT}, {*theirs} - {PUNCT}, whose)

    def add(self, gold: Sentence, predicted: Sequence[str | None], kinds: Iterable[str]) -> None:
        self.pairs.update(pairs := list(zip(gold.tags, predicted, strict=True)))
        wrong = [ours != theirs for ours, theirs in pairs]
        self._kinds.update([*zip(kinds, wrong, strict=False), *(("All", each) for each in wrong)])
        dialog = self._dialogs.setdefault(gold.dialog, len(self._dialogs))
        self._sentences.append((dialog, sum(wrong), len(wrong)))
        if spoken := list(compress(wrong, map(_is_spoken, gold.forms, gold.tags))):
            self._spoken.append((dialog, sum(spoken), len(spoken)))

    def summary(self, resamples: int) -> dict[str, Any]:
        """Errors are in %, and None where there is no word."""
        words = {kind: self._kinds[kind, True] + self._kinds[kind, False] for kind in SCORED}
        spoken_words = sum(count for _, _, count in self._spoken)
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
            "interval": self._interval(self._sentences, resamples),
            "without_punctuation": {
                "error": _percent(sum(errors for _, errors, _ in self._spoken), spoken_words),
                "words": spoken_words,
                "interval": self._interval(self._spoken, resamples),
            },
            "confusions": [
                {"gold": gold, "predicted": predicted, "errors": count}
                for (gold, predicted), count in confusions.most_common(_CONFUSIONS)
            ],
        }

    def _interval(
        self, sentences: list[tuple[int, int, int]], resamples: int
    ) -> list[float] | None:
        """Over dialogs or, where there are few, over stretches of sentences."""
        if (count := len(sentences)) < 2:
            return None
        dialogs, errors, words = np.array(sentences).T
        stretches = np.arange(count) * min(count, _STRETCHES) // count
        units = dialogs % _MOST_UNITS if len(self._dialogs) >= _ENOUGH_DIALOGS else stretches
        counts = Counts(*(np.bincount(units, each)[None, :, None] for each in (errors, words)))
        _, low, high = error_interval(counts, resamples)
        return [round(float(low[0]), 4), round(float(high[0]), 4)]


def _percent(errors: int, words: int) -> float | None:
    return round(100 * errors / words, 4) if words else None
