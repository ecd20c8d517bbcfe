"""New speech, made ready for an earlier model that has further layers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexadapt.corpus.layer_names import HEAD, SENTENCES, Values
from lexadapt.corpus.sentence import Sentence, tag_set
from lexadapt.taggers.annotation import annotate, sentence_starts
from lexadapt.taggers.predictor import Predictor


def filled_in(speech: Sequence[Sentence], earlier: Predictor) -> list[Sentence]:
    """The earlier model gives what the speech lacks, so that it does not forget its layers."""
    if not (names := [name for name in earlier.layers if name != SENTENCES]):
        return list(speech)
    sentences = list(_in_sentences(speech, earlier))
    guessed = annotate(earlier, [sentence.forms for sentence in sentences])
    other_tagset, filled = earlier.layer_with(tag_set(speech)), []
    for sentence, tags, values in zip(sentences, guessed.tags, guessed.layers, strict=True):
        layers: Values = {name: [str(value) for value in values[name]] for name in names}
        layers |= sentence.layers
        if other_tagset:
            layers[other_tagset] = sentence.tags
        filled.append(
            sentence._replace(tags=tags if other_tagset else sentence.tags, layers=layers)
        )
    return filled


def _in_sentences(speech: Sequence[Sentence], earlier: Predictor) -> Iterator[Sentence]:
    """Whole turns would teach that no sentence starts within one."""
    may_start = [range(len(s.forms)) if s.is_turn and HEAD not in s.layers else () for s in speech]
    found = sentence_starts(earlier, [sentence.forms for sentence in speech], may_start)
    for sentence, starts in zip(speech, found, strict=True):
        words = range(len(sentence.forms))
        for first, end in pairwise([*starts, len(words)]):
            yield sentence.only([first <= word < end for word in words])
