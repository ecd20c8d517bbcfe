"""Annotating a stream of turns."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from lexadapt.core.progress import batches
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA, REPARANDUM, SENTENCES
from lexadapt.corpus.sentence import Layers, Sentence
from lexadapt.corpus.tags import NO_TAG
from lexadapt.layers import annotation
from lexadapt.models.bundle import Bundle
from lexadapt.text.words import is_punctuation
from lexadapt.transcripts.cutting import Cut


class Annotated(NamedTuple):
    """A transcript's turn, with what a model made of its words."""

    cut: Cut
    number: int  # among the turns that were read, from 1
    words: Sentence
    categories: Sequence[str] = ()  # W1 to W4, if details were asked for

    @property
    def tags(self) -> list[str]:
        return self.words.tags

    @property
    def layers(self) -> Layers:
        return self.words.layers

    def by_sentence(self) -> dict[str, list[Any]]:
        """Returns the layers but for the sentences' starts, with heads counted within those."""
        sentences = self.words.sentences()
        return {
            name: [value for sentence in sentences for value in sentence.layers[name]]
            for name in self.layers
            if name != SENTENCES
        }


def annotate(
    cuts: Sequence[tuple[int, Cut]], model: Bundle | None, details: bool, with_layers: bool
) -> list[Annotated]:
    """Annotates numbered turns at once. Without a model, their tags are left open."""
    if not model:
        blank = (Sentence("", "", cut.words, [NO_TAG] * len(cut.words)) for _, cut in cuts)
        return [Annotated(cut, n, words) for (n, cut), words in zip(cuts, blank, strict=True)]
    fill_in = annotation.annotate if with_layers else annotation.tagged
    return with_cuts(cuts, fill_in(model.predictor, to_annotate(cuts), details), model, details)


def to_annotate(cuts: Sequence[tuple[int, Cut]]) -> list[Sentence]:
    return [cut.to_annotate() for _, cut in cuts]


def with_cuts(
    cuts: Sequence[tuple[int, Cut]], turns: Sequence[Sentence], model: Bundle, details: bool
) -> list[Annotated]:
    category = cache(model.category)
    return [
        Annotated(
            cut,
            number,
            _without_foreign(words, cut, model),
            list(map(category, cut.words)) if details else (),
        )
        for (number, cut), words in zip(cuts, turns, strict=True)
    ]


def _without_foreign(turn: Sentence, cut: Cut, model: Bundle) -> Sentence:
    """A model knows one language. Words that are coded as another get what UD gives to those."""
    foreign = [at for at, language in enumerate(cut.languages()) if language]
    if not (foreign := [at for at in foreign if not is_punctuation(turn.forms[at])]):
        return turn
    tag = next((tag for tag in ("X", "FW") if tag in model.predictor.tags), NO_TAG)
    for at in foreign:
        values = {"upos": "X", "xpos": NO_TAG, LEMMA: NO_TAG, FEATS: "Foreign=Yes"}
        if turn.values(HEAD)[at] and turn.values(DEPREL)[at] != REPARANDUM:
            values[DEPREL] = "dep"
        turn = turn.with_word(at, turn.forms[at], tag, values)
    return turn


def annotate_in_batches(cuts: Sequence[Cut], model: Bundle) -> Iterator[Annotated]:
    for batch in batches(enumerate(cuts, 1), lambda pair: len(pair[1].words)):
        yield from annotate(batch, model, details=False, with_layers=True)
