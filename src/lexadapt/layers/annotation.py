"""Every layer of a model, for whole turns.

find repairs and sentence starts ─► annotate each sentence ─► parse its fluent words alone
"""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice

import numpy as np

from lexadapt.corpus.layer_names import DEPREL, DISFLUENCY, FLUENT, HEAD, JOINED, SENTENCES
from lexadapt.corpus.sentence import Sentence, joined, untagged
from lexadapt.layers.annotator import Annotator
from lexadapt.layers.disfluency import with_fluent_parse
from lexadapt.layers.layer import TaggedWords
from lexadapt.layers.marks_in_trees import with_lawful_marks
from lexadapt.layers.starts import unpunctuated_stretches
from lexadapt.layers.trees import as_one_tree
from lexadapt.taggers.predictor import Tagged
from lexadapt.text.words import is_punctuation, straighten

_LONGEST_PARSED = 300  # words; the time grows with their square


def annotate(
    model: Annotator, turns: Sequence[Sentence], with_confidence: bool = False
) -> list[Sentence]:
    """Returns the turns with tags and layers. Any tags, starts and disfluencies of theirs stay."""
    if not model.layers:
        return tagged(model, turns, with_confidence)
    by_turn = [turn.sentences() for turn in with_turn_layers(model, turns)]
    sentences = _annotated(model, list(chain(*by_turn)), model.word_layers, with_confidence)
    if HEAD in model.layers:
        sentences = _parsed_as_fluent(model, sentences)
        if "punct" in model.layers[DEPREL].labels or not model.knows_punctuation:
            sentences = list(map(with_lawful_marks, sentences))
    remaining = iter(sentences)
    return [_in_order(joined(list(islice(remaining, len(turn)))), model) for turn in by_turn]


def tagged(model: Annotator, turns: Sequence[Sentence], with_confidence: bool) -> list[Sentence]:
    """Returns the turns with their tags alone."""
    tags, confidences = model.tag([turn.forms for turn in turns], with_confidence)
    return [
        turn.without_layer(SENTENCES)
        .without_layer(JOINED)
        ._replace(tags=tags[n], confidences=confidences[n] if with_confidence else ())
        for n, turn in enumerate(turns)
    ]


def with_turn_layers(model: Annotator, turns: Sequence[Sentence]) -> list[Sentence]:
    """Returns the turns with every value that they lack of the model's layers of turns."""
    decided = _decided(model, turns)
    # A recogniser may punctuate in some places only. The others are read as if they stood alone.
    stretches = [
        (number, first, end)
        for number, turn in enumerate(turns)
        if SENTENCES in model.layers and None in turn.values(SENTENCES)
        for first, end in unpunctuated_stretches(turn.forms)
    ]
    alone = _decided(model, [turns[number].part(first, end) for number, first, end in stretches])
    for (number, first, end), stretch in zip(stretches, alone, strict=True):
        for name in (layer.name for layer in model.turn_layers):
            kept = 1 if name == SENTENCES else 0  # the stop before it has decided on its first word
            decided[number].layers[name][first + kept : end] = stretch.layers[name][kept:]
    return [turn.without_layer(JOINED) for turn in decided]


def _decided(model: Annotator, turns: Sequence[Sentence]) -> list[Sentence]:
    turns = list(turns)
    open_turns = [
        number
        for number, turn in enumerate(turns)
        if any(None in turn.values(layer.name) for layer in model.turn_layers)
    ]
    scored = model.score_turns([turns[number].forms for number in open_turns])
    for number, scores in zip(open_turns, scored, strict=True):
        for layer in model.turn_layers:
            values = layer.decide(turns[number], scores[layer.name])
            turns[number] = turns[number].with_layers({layer.name: values})
    return turns


def _annotated(
    model: Annotator, sentences: Sequence[Sentence], names: Sequence[str], with_confidence: bool
) -> list[Sentence]:
    by_sentence = list(map(_pieces, sentences))
    pieces = _annotated_pieces(model, list(chain(*by_sentence)), names, with_confidence)
    return [
        next(pieces) if len(parts) == 1 else as_one_tree(joined(list(islice(pieces, len(parts)))))
        for parts in by_sentence
    ]


def _pieces(sentence: Sentence) -> list[Sentence]:
    length = len(sentence.forms)
    firsts = range(0, length or 1, _LONGEST_PARSED)
    return [sentence.part(first, min(first + _LONGEST_PARSED, length)) for first in firsts]


def _annotated_pieces(
    model: Annotator, pieces: list[Sentence], names: Sequence[str], with_confidence: bool
) -> Iterator[Sentence]:
    remaining = iter(pieces)
    for tokens, is_spoken, guesses in model.guess_layers(
        [p.forms for p in pieces], with_confidence, names
    ):
        batch = list(islice(remaining, len(tokens.lengths)))
        model.add_tags(guessed := Tagged([], []), tokens, is_spoken, guesses)
        tags = [piece.tags or guess for piece, guess in zip(batch, guessed.tags, strict=True)]
        forms = compress(chain.from_iterable(piece.forms for piece in batch), is_spoken)
        words = TaggedWords(
            [form if form.isascii() and form.isalnum() else straighten(form) for form in forms],
            list(compress(chain(*tags), is_spoken)),
            model.written_words,
            model.layers,
        )
        values = {
            name: iter(_decoded(model, name, guesses.layers.get(name), words)) for name in names
        }
        for n, (piece, spoken) in enumerate(zip(batch, tokens.split(is_spoken), strict=True)):
            count = sum(spoken)
            layers = {
                name: model.layers[name].with_marks(
                    list(islice(column, count)), piece.forms, spoken
                )
                for name, column in values.items()
            }
            confidences = guessed.confidence[n] if with_confidence else ()
            yield piece._replace(
                tags=tags[n], layers={**piece.layers, **layers}, confidences=confidences
            )


def _decoded(
    model: Annotator, name: str, scores: np.ndarray | None, words: TaggedWords
) -> list[object]:
    if scores is None:  # there is no spoken word
        return []
    is_decoded = scores.ndim == 1  # as heads are, and all that a plug-in gives
    return scores.tolist() if is_decoded else model.layers[name].decode(scores, words)


def _parsed_as_fluent(model: Annotator, sentences: list[Sentence]) -> list[Sentence]:
    fluent = {}
    for number, sentence in enumerate(sentences):
        if not all(is_fluent := [x == FLUENT for x in sentence.layers.get(DISFLUENCY, ())]):
            forms = list(compress(sentence.forms, is_fluent))
            if not all(map(is_punctuation, forms)):
                fluent[number] = untagged(forms)
    parses = _annotated(model, list(fluent.values()), [HEAD, DEPREL], with_confidence=False)
    for number, parse in zip(fluent, parses, strict=True):
        sentences[number] = _with_marks_again(model, with_fluent_parse(sentences[number], parse))
    return sentences


def _with_marks_again(model: Annotator, sentence: Sentence) -> Sentence:
    """A comma may set off a filler, which the fluent words alone do not show."""
    is_spoken = [not model.sets_aside(model.spelling(form)) for form in sentence.forms]
    spoken_heads = sentence.only(is_spoken).layers[HEAD]
    heads = model.layers[HEAD].with_marks(spoken_heads, sentence.forms, is_spoken)
    return sentence.with_layers({HEAD: heads})


def _in_order(turn: Sentence, model: Annotator) -> Sentence:
    """Puts the model's layers first, in its order. A model that finds no starts gives none."""
    names = [*model.layers, *(name for name in turn.layers if name != SENTENCES)]
    return turn._replace(layers={name: turn.values(name) for name in names})
