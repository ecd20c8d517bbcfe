"""Untagged transcripts as sentences, from which the layers of turns are learned."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.sentence import Sentence, untagged
from lexadapt.layers.starts import FULL_STOPS, by_punctuation
from lexadapt.text.words import straighten
from lexadapt.transcripts.cutting import Cut

_LONGEST = 100  # words; a longer stretch with no full stop was not punctuated


def utterances(cuts: Iterable[Cut]) -> Iterator[Sentence]:
    """Yields the lines of CHAT, with their codes, and the sentences of any punctuated turn."""
    by_voice = groupby(cuts, lambda cut: (cut.turn.file, cut.turn.recording, cut.turn.speaker))
    for number, (_, group) in enumerate(by_voice, 1):
        for sentence in _sentences(list(group)):
            if 0 < len(sentence.forms) <= _LONGEST:
                forms = list(map(straighten, sentence.forms))
                yield sentence._replace(forms=forms, turn=str(number))


def _sentences(cuts: list[Cut]) -> list[Sentence]:
    if cuts[0].turn.is_utterance:
        return [cut.to_annotate() for cut in cuts]
    words = [word for cut in cuts for word in cut.words]  # a cue may end in mid-sentence
    if FULL_STOPS.isdisjoint(words):
        return []
    return untagged(words, {SENTENCES: by_punctuation(words)}).sentences()
