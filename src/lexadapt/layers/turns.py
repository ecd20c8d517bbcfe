"""A corpus's sentences as whole turns, on which the layers of turns are learned and scored."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby, islice

from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.corpus.sentence import Sentence, count_words, joined

_SENTENCES_PER_TURN = (3, 2, 4, 1, 5)  # where the corpus does not say who speaks
_WORDS_TO_TRAIN_ON = 60  # a longer turn is cut at the next sentence's start


def in_turns(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """Yields the sentences of each real turn or, where those are not known, a few at a time."""
    sizes = cycle(_SENTENCES_PER_TURN)
    for (_, turn), group in groupby(sentences, lambda sentence: (sentence.dialog, sentence.turn)):
        if turn:
            yield list(group)
        else:
            while parts := list(islice(group, next(sizes))):
                yield parts


def with_starts(sentence: Sentence) -> Sentence:
    """Returns the sentence with the layer SENTENCES. A whole turn does not tell its values."""
    count = len(sentence.forms)
    inner = sentence.layers.get(SENTENCES) or [None if sentence.is_turn else False] * count
    return sentence.with_layers({SENTENCES: [None if sentence.is_turn else True, *inner[1:]]})


def training_turns(sentences: Sequence[Sentence], with_marks: bool) -> Iterator[Sentence]:
    """Yields turns in lower case. At least every other one has no marks, like a recogniser's."""
    turns = list(in_turns(sentences))
    if all(len(turn) == 1 for turn in turns):  # they would teach that no sentence ever starts
        turns = list(in_turns(sentence._replace(turn="") for sentence in sentences))
    pieces = (piece for turn in turns for piece in _short_pieces(turn))
    for piece, keeps_marks in zip(pieces, cycle([False, with_marks])):
        parts = [_for_turns(sentence, keeps_marks) for sentence in piece]
        if spoken := [with_starts(part) for part in parts if part.forms]:
            yield joined(spoken)


def _short_pieces(turn: list[Sentence]) -> Iterator[list[Sentence]]:
    piece: list[Sentence] = []
    for sentence in turn:
        if count_words(piece) >= _WORDS_TO_TRAIN_ON:
            yield piece
            piece = []
        piece.append(sentence)
    yield piece


def _for_turns(sentence: Sentence, keeps_marks: bool) -> Sentence:
    layers = {n: values for n, values in sentence.layers.items() if n in (SENTENCES, DISFLUENCY)}
    bare = sentence._replace(
        forms=[form.lower() for form in sentence.forms], tags=[], layers=layers
    )
    return bare if keeps_marks else bare.without_punctuation()
