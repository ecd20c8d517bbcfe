"""Turns as CHAT has them: utterances, whose words are as they were said, with their analyses.

Both the writer of CHAT and `measure` go by these, so a count is what CLAN would find in our file.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import regex

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import batches
from lexadapt.corpus.layer_names import DISFLUENCY, FLUENT, HEAD, JOINED, PARSE, RETRACED, SENTENCES
from lexadapt.corpus.sentence import Layers, Sentence, untagged
from lexadapt.corpus.tags import UPOS, hardly_meet
from lexadapt.layers.annotation import annotate
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.chat.main_line import MainWord, main_words
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.turn import RawTurn

_ENDS = regex.compile(r"[.?!。？！…]+")


class Said(NamedTuple):
    """A word of an utterance."""

    word: MainWord
    disfluency: str
    places: range  # of its words in the utterance's sentence

    @property
    def has_item(self) -> bool:
        """Tells whether %mor has an item for it."""
        is_analysed = self.word.is_word or self.word.text == ","
        return is_analysed and self.disfluency == FLUENT and not self.word.is_excluded


class Utterance(NamedTuple):
    turn: RawTurn
    said: list[Said]
    sentence: Sentence

    @property
    def is_unclear(self) -> bool:
        has_code = any(map(str.isalpha, self.turn.codes))  # xxx, yyy or www
        return (self.turn.is_utterance and has_code) or any(x.word.is_unclear for x in self.said)


def check_layers(model: Bundle, needed: Sequence[str], is_coded: bool, purpose: str) -> None:
    """A file of CHAT has its utterances and its retracings from its transcriber."""
    needed = [*needed, *([] if is_coded else [SENTENCES, DISFLUENCY])]
    if hardly_meet(model.predictor.tags, UPOS):
        needed.insert(0, "upos")
    if lacking := [PARSE if x == HEAD else x for x in needed if x not in model.predictor.layers]:
        raise LexadaptError(
            f"{purpose} needs the layers {', '.join(lacking)}, which this model lacks. Take a "
            "starter, or train with --layers all on a treebank that has them"
        )


def utterances(cuts: Iterable[Cut], cutter: Cutter, model: Bundle) -> Iterator[Utterance]:
    turns = ((cut.turn, main_words(cut, cutter, model.predictor.language)) for cut in cuts)
    for batch in batches((turn for turn in turns if turn[1]), lambda turn: len(turn[1])):
        to_annotate = [_as_words(turn, words) for turn, words in batch]
        annotated = iter(annotate(model.predictor, [turn for turn in to_annotate if turn.forms]))
        for (turn, words), given in zip(batch, to_annotate, strict=True):
            yield from _split(turn, words, next(annotated) if given.forms else given)


def _as_words(turn: RawTurn, words: Sequence[MainWord]) -> Sentence:
    """Returns what the model reads, with all that is known of it."""
    pairs = [(word, bool(at)) for word in words for at in range(len(word.forms))]
    may_start = [not (turn.is_utterance or is_joined or word.goes_on) for word, is_joined in pairs]
    layers: Layers = {
        SENTENCES: [True if not at else None if may else False for at, may in enumerate(may_start)],
        DISFLUENCY: [word.disfluency for word, _ in pairs],
        JOINED: [is_joined for _, is_joined in pairs],
    }
    return untagged(chain.from_iterable(word.forms for word in words), layers)


def _split(turn: RawTurn, words: Sequence[MainWord], annotated: Sentence) -> Iterator[Utterance]:
    """What nobody understood is in the sentence before it, unless that has ended with a stop."""
    edges = annotated.sentence_edges()
    firsts = accumulate((len(word.forms) for word in words), initial=0)
    by_sentence: list[list[tuple[MainWord, int]]] = [[]]
    for word, first in zip(words, firsts, strict=False):
        last = by_sentence[-1][-1][0].text if by_sentence[-1] else ""
        if first >= edges[len(by_sentence)] < edges[-1] and (word.forms or _ENDS.fullmatch(last)):
            by_sentence.append([])
        by_sentence[-1].append((word, first))
    labels = annotated.values(DISFLUENCY)
    for (start, end), of_sentence in zip(pairwise(edges), by_sentence, strict=True):
        said = [
            Said(word, labels[first] if word.forms else FLUENT, _places(first - start, word))
            for word, first in of_sentence
        ]
        sentence = annotated.part(start, end)
        if turn.is_utterance and turn.coded:
            yield Utterance(turn, said, sentence)
        else:
            yield from (Utterance(turn, _tidied(part), sentence) for part in _before_the_rest(said))


def _places(first: int, word: MainWord) -> range:
    return range(first, first + len(word.forms))


def _before_the_rest(said: list[Said]) -> list[list[Said]]:
    """After a turn's last stop, what nobody understood is an utterance of its own."""
    end = max((at for at, x in enumerate(said, 1) if not x.word.is_unclear), default=0)
    has_rest = 0 < end < len(said) and _ENDS.fullmatch(said[end - 1].word.text)
    return [said[:end], said[end:]] if has_rest else [said]


def _tidied(said: list[Said]) -> list[Said]:
    """A comma stands only between fluent words, and a retracing only before some."""
    fluent = [at for at, x in enumerate(said) if x.word.is_word and x.disfluency == FLUENT]
    last, kept = max(fluent, default=-1), list[Said]()
    for at, x in enumerate(said):
        if x.word.is_word or x.word.is_unclear:
            is_last_attempt = at > last and x.disfluency == RETRACED
            kept.append(x._replace(disfluency=FLUENT) if is_last_attempt else x)
        elif x.word.text == ",":
            if kept and at < last and kept[-1].disfluency == FLUENT and kept[-1].word.is_word:
                kept.append(x._replace(disfluency=FLUENT))
        elif at > last:  # it may be the terminator
            kept.append(x)
    return kept
