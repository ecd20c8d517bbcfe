"""Putting repeats, substitutions and fragments into a treebank, so that a model learns them."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from lexadapt.config.starters import Fillers
from lexadapt.corpus.heads import shifted
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA, MARKS, REPARANDUM
from lexadapt.corpus.sentence import Sentence, joined
from lexadapt.corpus.tags import NO_TAG
from lexadapt.starters.fillers import with_filler

# People start again mostly at the small words that open a phrase, and most of all a sentence.
_READINESS = {"PRON": 4, "CCONJ": 6, "SCONJ": 3, "DET": 2, "ADP": 1.5, "AUX": 1, "PART": 0.7}
_READINESS |= {"ADV": 0.5, "INTJ": 0, "PUNCT": 0}
_READINESS_OF_OTHERS, _AT_THE_START = 0.2, 3
_LENGTHS = {1: 50, 2: 26, 3: 13, 4: 6, 5: 3, 6: 2}  # in words, and how often
_KINDS = {"repeat": 50, "substitution": 22, "fragment": 12, "omission": 10, "restart": 14}
_TWICE, _WITH_A_FILLER = 0.12, 0.15
_DOUBLED_OFTEN = 3


class Repairer:
    """Makes up repairs for the sentences of a parsed treebank."""

    def __init__(self, treebank: Sequence[Sentence], fillers: Fillers, tag_column: str) -> None:
        self._treebank, self._fillers, self._tag_column = treebank, fillers, tag_column
        self._chance = random.Random(0)
        self._by_tag = defaultdict(list)
        for sentence in treebank:
            for at, tag in enumerate(sentence.tags):
                self._by_tag[tag].append((sentence, at))
        self._said_twice = _words_said_twice(treebank)

    def with_repairs(self, sentence: Sentence, per_word: float) -> Sentence:
        """Returns the sentence with about so many repairs for each of its words."""
        if None in sentence.values(HEAD) or REPARANDUM in sentence.values(DEPREL):
            return sentence
        count = sum(self._chance.random() < per_word for _ in sentence.forms[1:])
        upos = sentence.layers.get("upos", sentence.tags)
        weights = [_READINESS.get(tag, _READINESS_OF_OTHERS) for tag in upos]
        weights = [0 if _leans_back(sentence, at) else weight for at, weight in enumerate(weights)]
        if not (count and any(weights)):
            return sentence
        weights[next(at for at, weight in enumerate(weights) if weight)] *= _AT_THE_START
        places = set(self._chance.choices(range(len(weights)), weights, k=count))
        for first in sorted(places, reverse=True):
            sentence = self._repaired(sentence, first)
            if self._chance.random() < _TWICE:
                sentence = self._repaired(sentence, first)
        return sentence

    def _repaired(self, sentence: Sentence, first: int) -> Sentence:
        [length] = self._chance.choices(list(_LENGTHS), list(_LENGTHS.values()))
        end = min(first + length, len(sentence.forms))
        while end < len(sentence.forms) and _leans_back(sentence, end):
            end += 1
        attempt = self._first_attempt(sentence, first, end)
        said = [form.lower() for form in attempt.forms]
        if first and len(said) == 1 and said[0] in self._said_twice:
            return sentence
        sentence = _with_attempt(sentence, first, attempt)
        if self._fillers.anywhere and self._chance.random() < _WITH_A_FILLER:
            word, labels = self._chance.choice(self._fillers.anywhere), self._fillers.labels
            tag = {str(name): label for name, label in labels.items()}[self._tag_column]
            return with_filler(sentence, first + len(said), word, tag, self._fillers)
        return sentence

    def _first_attempt(self, sentence: Sentence, first: int, end: int) -> Sentence:
        """Returns what is said before the words from `first` to `end`."""
        [kind] = self._chance.choices(list(_KINDS), list(_KINDS.values()))
        words = sentence.part(first, end).without_layer(MARKS)
        last = len(words.forms) - 1
        if kind == "substitution" and not _leans_back(words, last):
            at = last if self._chance.random() < 0.7 else self._chance.randrange(last + 1)
            rivals = self._by_tag[words.tags[at]] or [(words, at)]  # a filler's tag may have none
            other, position = self._chance.choice(rivals)
            if not _leans_back(other, position):
                layers = {name: other.values(name)[position] for name in words.layers}
                layers |= {name: words.layers[name][at] for name in (HEAD, DEPREL)}
                return words.with_word(at, other.forms[position], words.tags[at], layers)
        if kind == "fragment" and (form := words.forms[last]).isalpha() and len(form) > 1:
            fragment = form[: self._chance.randint(1, min(len(form) - 1, 4))] + "-"
            labels = {
                str(k): v for k, v in (self._fillers.labels | self._fillers.fragment_labels).items()
            }
            layers = labels | {LEMMA: fragment.lower(), FEATS: NO_TAG}
            return words.with_word(last, fragment, labels[self._tag_column], layers)
        if kind == "omission" and last and not _leans_back(words, last):
            return words.only([at != last - 1 for at in range(last + 1)])
        opens_a_clause = not first or sentence.values(DEPREL)[first] in ("nsubj", "expl")
        if kind == "restart" and opens_a_clause:
            other = self._chance.choice(self._treebank)
            if len(other.forms) > 4 and other.layers.get("upos", other.tags)[0] == "PRON":
                return other.part(0, self._chance.randint(1, 3)).without_layer(MARKS)
        return words


def _words_said_twice(treebank: Sequence[Sentence]) -> set[str]:
    """Returns the words that are mostly no repair when they come twice in a row, as `very` is."""
    balance: Counter[str] = Counter()
    for sentence in treebank:
        relations = sentence.values(DEPREL)
        for at, (word, following) in enumerate(pairwise(map(str.lower, sentence.forms))):
            if word == following:
                balance[word] += -2 if REPARANDUM in relations[at : at + 2] else 1
    return {word for word, count in balance.items() if count >= _DOUBLED_OFTEN}


def _leans_back(sentence: Sentence, at: int) -> bool:
    """Tells whether a word is said with the one before it, as `'s` and `-il` are."""
    form = sentence.forms[at].lower()
    return not form[0].isalnum() or form in ("n't", "na", "ta")


def _with_attempt(sentence: Sentence, first: int, attempt: Sentence) -> Sentence:
    """Inserts words. Each whose head is not among them hangs from the word that takes its place."""
    count, length = len(attempt.forms), len(sentence.forms)
    whole = joined([sentence.part(0, first), attempt, sentence.part(first, length)])
    heads = [shifted(head, first, count) for head in sentence.layers[HEAD]]
    relations = list(sentence.layers[DEPREL])
    for at, (head, relation) in enumerate(
        zip(attempt.values(HEAD), attempt.values(DEPREL), strict=True), first
    ):
        heads.insert(at, first + head if head else min(at + 1, length) + count)
        relations.insert(at, relation if head else REPARANDUM)
    return whole.with_layers({HEAD: heads, DEPREL: relations})
