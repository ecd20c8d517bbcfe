"""Every layer of a model, for whole turns: they are cut into sentences, and those annotated."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, compress, islice, pairwise
from typing import TypeVar

import numpy as np

from lexadapt.core.words import is_punctuation, straighten
from lexadapt.corpus.layer_names import DEPREL, HEAD, LEMMA, SENTENCES, Values
from lexadapt.corpus.tags import NO_TAG, PUNCT
from lexadapt.layers.layer import Layer
from lexadapt.layers.spans import made_valid
from lexadapt.layers.trees import with_marks
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.long_sentences import Windows
from lexadapt.taggers.predictor import Predictor, Tagged

T = TypeVar("T")
Turns = Sequence[Sequence[str]]

_LONGEST_PARSED = 300  # words; the time grows with their square
_FULL_STOPS = frozenset(".?!。？！।؟")
_STARTS_ABOVE = -0.5  # the log of the odds. A little under even is best for F1


def annotate(
    model: Predictor,
    turns: Turns,
    with_confidence: bool = False,
    may_start: Sequence[Collection[int]] = (),
) -> Tagged:
    """`may_start` has each turn's words that may open a sentence. Without it, no turn is cut."""
    if not model.layers:
        return model.tag(turns, with_confidence)
    starts = sentence_starts(model, turns, may_start) if may_start else [[0]] * len(turns)
    edges = [_edges(len(turn), own) for turn, own in zip(turns, starts, strict=True)]
    pieces = [turn[a:b] for turn, own in zip(turns, edges, strict=True) for a, b in pairwise(own)]
    tagged = _annotate_pieces(model, pieces, with_confidence)
    counts, values = [len(own) - 1 for own in edges], iter(tagged.layers)
    return Tagged(
        _rejoined(tagged.tags, counts),
        _rejoined(tagged.confidence, counts) if with_confidence else [],
        [
            _of_turn(model, list(islice(values, len(own) - 1)), own, set(sentences))
            for own, sentences in zip(edges, starts, strict=True)
        ],
    )


def sentence_starts(
    model: Predictor, turns: Turns, may_start: Sequence[Collection[int]]
) -> list[list[int]]:
    """Returns the first word of each sentence. Capitals play no part."""
    if SENTENCES not in model.layers or not any(may_start):
        return [[0]] * len(turns)
    # A model that was trained without punctuation never sees it, so full stops decide for it.
    by_marks = [not (model.knows_punctuation or _FULL_STOPS.isdisjoint(turn)) for turn in turns]
    open_turns = [turn for turn, is_settled in zip(turns, by_marks, strict=True) if not is_settled]
    guessed = iter(_guessed_starts(model, open_turns))
    starts = []
    for turn, is_settled, allowed in zip(turns, by_marks, may_start, strict=True):
        proposed = _after_full_stops(turn) if is_settled else next(guessed)
        starts.append(_starts(turn, [at for at in proposed if at in allowed]))
    return starts


def _after_full_stops(turn: Sequence[str]) -> Iterator[int]:
    has_ended = False
    for at, word in enumerate(turn):
        if has_ended and not is_punctuation(word):
            yield at
        has_ended = word in _FULL_STOPS or (has_ended and is_punctuation(word))


def _guessed_starts(model: Predictor, turns: Turns) -> list[list[int]]:
    windows, found = Windows([[word.lower() for word in turn] for turn in turns]), []
    for tokens, spoken, guesses in model.guess(windows.pieces, False, [SENTENCES]):
        opens = np.zeros(len(spoken), bool)
        if guesses.layers:
            goes_on, starts = guesses.layers[SENTENCES].T
            opens[spoken] = starts - goes_on > _STARTS_ABOVE
        found += tokens.split(opens)
    return [np.flatnonzero(own).tolist() for own in windows.rejoin(found)]


def _starts(turn: Sequence[str], proposed: list[int]) -> list[int]:
    """No sentence starts with a mark that closes the last, or consists of marks alone."""
    starts = [0]
    for at in proposed:
        if not is_punctuation(turn[at]) and not all(map(is_punctuation, turn[starts[-1] : at])):
            starts.append(at)
    return starts


def _edges(length: int, starts: list[int]) -> list[int]:
    sentences = pairwise([*starts, length])
    return [*(at for a, b in sentences for at in range(a, b, _LONGEST_PARSED)), length]


def _rejoined(pieces: list[list[T]], counts: list[int]) -> list[list[T]]:
    remaining = iter(pieces)
    return [list(chain.from_iterable(islice(remaining, count))) for count in counts]


def _annotate_pieces(model: Predictor, pieces: Turns, with_confidence: bool) -> Tagged:
    names = [name for name in model.layers if name != SENTENCES]
    layers: list[Values] = []
    tagged, words = Tagged([], [], layers), chain.from_iterable(pieces)
    for tokens, spoken, guesses in model.guess(pieces, with_confidence, names):
        tags = model.add_tags(tagged, tokens, spoken, guesses)
        forms = np.array(list(islice(words, len(spoken))), object)
        columns = {
            name: tokens.split(_values(model, model.layers[name], forms, tags, spoken, guesses))
            for name in names
        }
        if HEAD in names:
            columns[HEAD] = list(_with_marks(columns[HEAD], tokens, spoken))
        layers += [{name: columns[name][n] for name in names} for n in range(len(tokens.lengths))]
    return tagged


def _values(
    model: Predictor,
    layer: Layer,
    forms: np.ndarray,
    tags: np.ndarray,
    spoken: np.ndarray,
    guesses: Guesses,
) -> np.ndarray:
    """Returns one for each word, also for the marks that the network did not see."""
    of_marks = {"upos": PUNCT, DEPREL: "punct"}.get(layer.name, "O" if layer.is_bio else NO_TAG)
    values = forms.copy() if layer.name == LEMMA else np.full(len(forms), of_marks, object)
    if (scores := guesses.layers.get(layer.name)) is None:
        return values
    if scores.ndim == 1:
        values[spoken] = scores.tolist()
    elif layer.name == LEMMA:
        words = list(map(straighten, forms[spoken]))
        values[spoken] = layer.lemmas(scores, words, tags[spoken].tolist(), model.written_words)
    else:
        values[spoken] = layer.best_labels(scores, tags[spoken].tolist())
    return values


def _with_marks(heads: list[list[int]], tokens: Tokens, spoken: np.ndarray) -> Iterator[list[int]]:
    for own, is_spoken in zip(heads, tokens.split(spoken), strict=True):
        yield own if all(is_spoken) else with_marks(list(compress(own, is_spoken)), is_spoken)


def _of_turn(model: Predictor, pieces: list[Values], edges: list[int], starts: set[int]) -> Values:
    values: Values = {}
    for name, layer in model.layers.items():
        if name == SENTENCES:
            values[name] = [at in starts for at in range(edges[-1])]
        else:
            joined = [value for piece in pieces for value in piece[name]]
            values[name] = made_valid(joined) if layer.is_bio else joined
    if HEAD in values:
        _join_trees(values, edges, starts, model.layers[DEPREL].root or "root")
    return values


def _join_trees(values: Values, edges: list[int], starts: set[int], root_relation: str) -> None:
    """Numbers the heads within the turn. An overlong sentence's pieces hang from its first."""
    heads, relations, root = values[HEAD], values[DEPREL], 0
    for first, end in pairwise(edges):
        top = heads.index(0, first, end)
        heads[first:end] = [head + first for head in heads[first:end]]
        if first in starts:
            heads[top], relations[top], root = 0, root_relation, top + 1
        else:
            heads[top], relations[top] = root, "parataxis"
