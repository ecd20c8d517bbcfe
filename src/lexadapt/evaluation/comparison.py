"""Setting a model's annotation, or another tool's, against gold sentences."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress, pairwise
from typing import Any

from lexadapt.core.progress import batches
from lexadapt.corpus.alignment import nearest_words
from lexadapt.corpus.fingerprints import scorable
from lexadapt.corpus.layer_names import HEAD, SENTENCES
from lexadapt.corpus.sentence import (
    Sentence,
    as_one_sentence,
    count_words,
    joined,
    tag_set,
    untagged,
    without_tags,
)
from lexadapt.corpus.tags import PUNCT, refuse_other_tagset, warn_of_odd_tags
from lexadapt.evaluation.tally import tally
from lexadapt.layers.annotation import annotate, with_turn_layers
from lexadapt.layers.annotator import Annotator
from lexadapt.layers.choice import of_the_tag, with_true_layers
from lexadapt.layers.turns import in_turns, with_starts
from lexadapt.models.bundle import Bundle

logger = logging.getLogger(__name__)


def score_model(model: Bundle, gold: Iterable[Sentence], resamples: int) -> dict[str, Any]:
    """Leaves out the words whose tags its training left out, and the dialogs that it trained on."""
    dropped, predictor = model.defaults.drop_tags, model.predictor
    if dropped:
        logger.info("left out, as in training: the words tagged %s", " ".join(dropped))
    scored = scorable(with_true_layers(gold), model.run.arrays)
    if trained_on := count_words(without_tags(scored.left_out, dropped)):
        logger.warning(
            "left out %s sentences (%s words) of dialogs that the model was trained on",
            *(f"{number:,}" for number in (len(scored.left_out), trained_on)),
        )
    tags = tag_set(scored.sentences) - {*dropped}
    if not (other_tagset := predictor.layer_with(tags)):
        _check_tagsets(tags, predictor.all_tags(), "the model")
    right, guessed = [], []
    for batch in batches(in_turns(scored.sentences), count_words):
        for sentence, guess in _with_guesses(predictor, batch, dropped):
            if other_tagset:
                guess = guess.without_layer(other_tagset)._replace(tags=guess.layers[other_tagset])
            right.append(sentence)
            guessed.append(guess)
    overlap = {"training_error": scored.is_training_set, "left_out_as_trained_on": trained_on}
    return tally(right, guessed, cache(model.category), resamples) | overlap


def _with_guesses(
    model: Annotator, turns: list[list[Sentence]], dropped: Collection[str]
) -> Iterator[tuple[Sentence, Sentence]]:
    """The layers of turns are found in whole turns, and the others in the gold's sentences."""
    found = with_turn_layers(model, [untagged(joined(turn).forms) for turn in turns])
    pairs = []
    for turn, of_turn in zip(turns, found, strict=True):
        edges = pairwise(accumulate((len(sentence.forms) for sentence in turn), initial=0))
        for sentence, (first, end) in zip(turn, edges, strict=True):
            if SENTENCES in model.layers and not sentence.is_turn:
                starts = with_starts(sentence).layers[SENTENCES]
                # At a turn's first word there is nothing to find.
                sentence = sentence.with_layers({SENTENCES: [True if first else None, *starts[1:]]})
            pairs.append(_without_dropped(sentence, of_turn.part(first, end), dropped))
    pairs = [(sentence, guess) for sentence, guess in pairs if sentence.forms]
    # A whole turn is cut by the model, as it was when it was tagged.
    given = [
        guess
        if s.is_turn and HEAD not in s.layers
        else guess.with_layers(as_one_sentence(s.forms).layers)
        for s, guess in pairs
    ]
    for (sentence, of_turn), guess in zip(pairs, annotate(model, given), strict=True):
        yield sentence, guess.with_layers(of_turn.layers)


def _without_dropped(
    gold: Sentence, guess: Sentence, dropped: Collection[str]
) -> tuple[Sentence, Sentence]:
    """A start at a mark that is left out, such as an opening quote, moves on to the next word."""
    kept = [tag not in dropped for tag in gold.tags]
    sides = []
    for side in (gold, guess):
        if SENTENCES in side.layers:
            starts = list(side.layers[SENTENCES])
            for at in range(1, len(starts)):
                if not kept[at - 1] and starts[at - 1] is not False:
                    starts[at] = starts[at - 1]
            side = side.with_layers({SENTENCES: starts})
        sides.append(side.only(kept))
    return sides[0], sides[1]


def score_predictions(
    theirs: Sequence[Sentence],
    name: str,
    gold: Sequence[Sentence],
    dropped: Collection[str],
    resamples: int,
) -> dict[str, Any]:
    """A word that they cut differently counts as an error."""
    gold, theirs = with_true_layers(gold), with_true_layers(theirs)
    positions = nearest_words(gold, theirs, name)
    _check_tagsets(tag_set(gold) - {*dropped}, tag_set(theirs), name)
    is_kept = (tag not in dropped for sentence in gold for tag in sentence.tags)
    kept, positions = list(without_tags(gold, dropped)), list(compress(positions, is_kept))
    whole = joined(theirs) if theirs else untagged([])
    for repeat in of_the_tag(gold):
        whole = whole.without_layer(repeat)
    edges = pairwise(accumulate((len(sentence.forms) for sentence in kept), initial=0))
    aligned = [_at_positions(whole, positions[first:end]) for first, end in edges]
    unmatched = {"cut_differently": positions.count(None)}
    return tally(kept, aligned, lambda form: "", resamples) | unmatched


def _at_positions(theirs: Sentence, positions: Sequence[int | None]) -> Sentence:
    """Returns a tagger's annotation of a gold sentence, with none for a word that it lacks."""
    layers = {
        name: [None if at is None else values[at] for at in positions]
        for name, values in theirs.layers.items()
    }
    if HEAD in layers:
        numbers = {at + 1: number for number, at in enumerate(positions, 1) if at is not None}
        layers[HEAD] = [numbers.get(head) if head else head for head in layers[HEAD]]
    tags = ["" if at is None else theirs.tags[at] for at in positions]
    return Sentence("", "", [""] * len(positions), tags, layers=layers)


def _check_tagsets(gold: Collection[str], theirs: Collection[str], whose: str) -> None:
    warn_of_odd_tags(gold, theirs)
    refuse_other_tagset({*gold} - {PUNCT}, {*theirs} - {PUNCT}, whose)
