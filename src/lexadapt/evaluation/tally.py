"""The errors of a model or of another tool on tagged sentences, by kind of word and by tag."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import compress
from typing import Any

from lexadapt.corpus.alignment import nearest_words
from lexadapt.corpus.fingerprints import scorable
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.sentence import Sentence, count_words, tag_set, without_tags
from lexadapt.corpus.tags import PUNCT, is_spoken, refuse_other_tagset, warn_of_odd_tags
from lexadapt.evaluation.error_rate import ErrorRate, percent
from lexadapt.evaluation.layer_scores import TAG, LayerScores, SpanScore, aligned
from lexadapt.evaluation.scores import SCORED
from lexadapt.layers.choice import of_the_tag, without_blank_features
from lexadapt.layers.layer import STARTS
from lexadapt.layers.measures import Predicted
from lexadapt.layers.turns import joined
from lexadapt.models.bundle import Bundle
from lexadapt.taggers.annotation import annotate, sentence_starts
from lexadapt.transcripts.annotate import batches

logger = logging.getLogger(__name__)

_CONFUSIONS = 10


def score_model(model: Bundle, gold: Iterable[Sentence], resamples: int) -> dict[str, Any]:
    """Leaves out the words whose tags its training left out, and the dialogs that it trained on."""
    dropped = model.defaults.drop_tags
    if dropped:
        logger.info("left out, as in training: the words tagged %s", " ".join(dropped))
    scored = scorable(without_blank_features(without_tags(gold, dropped)), model.run.arrays)
    if trained_on := count_words(scored.left_out):
        logger.warning(
            "left out %s sentences (%s words) of dialogs that the model was trained on",
            *(f"{number:,}" for number in (len(scored.left_out), trained_on)),
        )
    tally = _Tally(scored.sentences)
    if not (other_tagset := model.predictor.layer_with(tag_set(scored.sentences))):
        tally.check(tag_set(scored.sentences), model.predictor.all_tags(), "the model")
    for batch in batches(scored.sentences, lambda sentence: len(sentence.forms)):
        tagged, category = (
            annotate(model.predictor, [s.forms for s in batch]),
            cache(model.category),
        )
        for n, sentence in enumerate(batch):
            layers = tagged.layers[n] if tagged.layers else {}
            predicted = {name: list(map(str, values)) for name, values in layers.items()}
            tags = predicted.pop(other_tagset) if other_tagset else tagged.tags[n]
            tally.add(sentence, {TAG: tags, **predicted}, map(category, sentence.forms))
    # A whole turn does not say where its sentences start, so it is no gold for that.
    single = [sentence for sentence in scored.sentences if not sentence.is_turn]
    if single and SENTENCES in model.predictor.layers:
        _score_sentence_starts(model, single, tally.layers.spans[SENTENCES])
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
    gold, theirs = without_blank_features(gold), without_blank_features(theirs)
    tally, positions = _Tally(gold), nearest_words(gold, theirs, name)
    tally.check(tag_set(gold) - {*dropped}, tag_set(theirs), name)
    is_kept = (tag not in dropped for sentence in gold for tag in sentence.tags)
    kept, repeats = list(without_tags(gold, dropped)), of_the_tag(gold)
    for sentence, own in zip(
        kept, aligned(kept, theirs, list(compress(positions, is_kept))), strict=True
    ):
        tally.add(sentence, {key: own[key] for key in own if key not in repeats}, ())
    unmatched = sum(count for (_, tag), count in tally.pairs.items() if tag is None)
    return tally.summary(resamples) | {"cut_differently": unmatched}


def _score_sentence_starts(model: Bundle, gold: list[Sentence], score: SpanScore) -> None:
    """On the starts inside turns, which are made as in training."""
    turns = list(joined(gold))
    forms = [turn.forms for turn in turns]
    found = sentence_starts(model.predictor, forms, [range(len(own)) for own in forms])
    for turn, starts in zip(turns, found, strict=True):
        right = [at for at, label in enumerate(turn.layers[SENTENCES]) if label == STARTS]
        score.add(turn.dialog, *({(at, at, "") for at in own} for own in (right, starts[1:])))


class _Tally:
    def __init__(self, gold: Sequence[Sentence]) -> None:
        self.pairs: Counter[tuple[str, str | None]] = Counter()
        self._kinds: Counter[tuple[str, bool]] = Counter()  # and whether the tag was wrong
        self._all, self._spoken, self.layers = ErrorRate(), ErrorRate(), LayerScores(gold)

    def check(self, gold: Collection[str], theirs: Collection[str], whose: str) -> None:
        warn_of_odd_tags(gold, theirs)
        refuse_other_tagset({*gold} - {PUNCT}, {*theirs} - {PUNCT}, whose)

    def add(self, gold: Sentence, predicted: Predicted, kinds: Iterable[str]) -> None:
        self.pairs.update(pairs := list(zip(gold.tags, predicted[TAG], strict=True)))
        wrong = [ours != theirs for ours, theirs in pairs]
        self._kinds.update([*zip(kinds, wrong, strict=False), *(("All", each) for each in wrong)])
        self._all.add(gold.dialog, sum(wrong), len(wrong))
        spoken = list(compress(wrong, map(is_spoken, gold.forms, gold.tags)))
        self._spoken.add(gold.dialog, sum(spoken), len(spoken))
        self.layers.add(gold, predicted)

    def summary(self, resamples: int) -> dict[str, Any]:
        """Errors are in %, and None where there is no word."""
        words = {kind: self._kinds[kind, True] + self._kinds[kind, False] for kind in SCORED}
        by_tag: Counter[str] = Counter()
        for (tag, _), count in self.pairs.items():
            by_tag[tag] += count
        confusions = Counter({pair: n for pair, n in self.pairs.items() if pair[0] != pair[1]})
        return {
            **{kind: percent(self._kinds[kind, True], words[kind]) for kind in SCORED},
            "words": words,
            "by_tag": {
                tag: {"words": count, "error": percent(count - self.pairs[tag, tag], count)}
                for tag, count in sorted(by_tag.items())
            },
            "interval": self._all.interval(resamples),
            "without_punctuation": self._spoken.summary(resamples),
            "layers": self.layers.summary(resamples),
            "confusions": [
                {"gold": gold, "predicted": predicted, "errors": count}
                for (gold, predicted), count in confusions.most_common(_CONFUSIONS)
            ],
        }
