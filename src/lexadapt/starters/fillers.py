"""Putting fillers into a written treebank, so that a model trained on it knows `uh`."""

import random
from collections.abc import Iterable, Iterator
from typing import Any

from lexadapt.config.starters import Fillers
from lexadapt.corpus.heads import shifted
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import NO_TAG

# How often one stands before a word, before a sentence, and alone.
_BEFORE_A_WORD, _BEFORE_A_SENTENCE, _ALONE = 0.025, 0.2, 0.08
_OF_WORDS, _OF_ENDINGS = 0.3, 0.06  # how often one is respelt


def with_fillers(sentences: Iterable[Sentence], fillers: Fillers, tag: str) -> Iterator[Sentence]:
    """Yields the sentences with fillers of this tag in them, and some that are a filler alone."""
    chance, openers = random.Random(0), [*fillers.openers, *fillers.anywhere]

    def opener() -> str:
        word = chance.choice(openers)
        return word.capitalize() if chance.random() < 0.5 else word

    for sentence in sentences:
        sentence = _respelt(sentence, fillers.respellings, chance)
        if openers and chance.random() < _ALONE:
            yield with_filler(
                sentence.only([False] * len(sentence.forms)), 0, opener(), tag, fillers
            )
        for position in reversed(range(1, len(sentence.forms))):
            if fillers.anywhere and chance.random() < _BEFORE_A_WORD:
                word = chance.choice(fillers.anywhere)
                sentence = with_filler(sentence, position, word, tag, fillers)
        while openers and chance.random() < _BEFORE_A_SENTENCE:
            sentence = with_filler(_without_opening_capital(sentence), 0, opener(), tag, fillers)
        yield sentence


def _respelt(sentence: Sentence, respellings: dict[str, str], chance: random.Random) -> Sentence:
    forms = list(sentence.forms)
    for written, said in respellings.items():
        written, _, upos = written.partition("/")
        words = written.split()
        for at, form in enumerate(forms):
            if upos and not _may_be_a_clitic(sentence, at, upos):
                continue
            if written.startswith("-"):
                is_inflected = sentence.values(LEMMA)[at] != form.lower()  # unlike `thing`
                if form.endswith(written[1:]) and is_inflected and chance.random() < _OF_ENDINGS:
                    forms[at] = form.removesuffix(written[1:]) + said.removeprefix("-")
            elif forms[at : at + len(words)] == words and chance.random() < _OF_WORDS:
                forms[at : at + len(words)] = said.split()
    return sentence._replace(forms=forms)


def _may_be_a_clitic(sentence: Sentence, at: int, upos: str) -> bool:
    """Tells whether the word has this tag, and follows a pronoun or a name to lean on."""
    tags = sentence.layers.get("upos", sentence.tags)
    return at > 0 and tags[at] == upos and tags[at - 1] in ("PRON", "PROPN")


def _without_opening_capital(sentence: Sentence) -> Sentence:
    """A name keeps its capital, which its lemma shows."""
    if not (sentence.values(LEMMA)[0] or "").islower():
        return sentence
    return sentence._replace(forms=[sentence.forms[0].lower(), *sentence.forms[1:]])


def with_filler(
    sentence: Sentence, position: int, word: str, tag: str, fillers: Fillers
) -> Sentence:
    """Returns the sentence with a filler, which hangs from the root by `discourse`, as in UD."""
    layers = {name: list(values) for name, values in sentence.layers.items()}
    labels: dict[str, Any] = {LEMMA: word.lower(), FEATS: NO_TAG}
    labels |= {str(name): label for name, label in fillers.labels.items()}
    if HEAD in layers:
        layers[HEAD] = heads = [shifted(head, position, 1) for head in layers[HEAD]]
        if not heads:
            labels |= {HEAD: 0, DEPREL: "root"}
        elif 0 in heads:
            labels |= {HEAD: shifted(heads.index(0) + 1, position, 1), DEPREL: "discourse"}
    for name, values in layers.items():
        values.insert(position, labels.get(name))
    forms, tags = list(sentence.forms), list(sentence.tags)
    forms.insert(position, word)
    tags.insert(position, tag)
    return sentence._replace(forms=forms, tags=tags, layers=layers)
