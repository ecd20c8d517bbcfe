"""Fluent speech that looks like a repair, so that a model learns to tell the two apart."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexadapt.corpus.layer_names import DEPREL, REPARANDUM
from lexadapt.corpus.sentence import Sentence

_LONGEST_ECHO, _ECHOED_SHARE = 10, 0.5
_DOUBLED_OFTEN = 3


def echoes(treebank: Sequence[Sentence]) -> list[Sentence]:
    """Returns turns of two whole sentences that start alike: `she had no choice, she had to go`."""
    chance, by_opening = random.Random(0), defaultdict(list)
    for sentence in treebank:
        if len(sentence.forms) <= _LONGEST_ECHO:
            by_opening[" ".join(sentence.forms[: chance.randint(1, 3)]).lower()].append(sentence)
    pairs: list[tuple[Sentence, Sentence]] = []
    for alike in by_opening.values():
        chance.shuffle(alike)
        pairs += zip(alike[::2], alike[1::2], strict=False)
    return [
        sentence._replace(dialog="echoes", turn=str(number))
        for number, pair in enumerate(chance.sample(pairs, round(_ECHOED_SHARE * len(pairs))))
        for sentence in pair
    ]


def words_said_twice(treebank: Sequence[Sentence]) -> set[str]:
    """Returns the words that are mostly no repair when they come twice in a row, as `very` is."""
    balance: Counter[str] = Counter()
    for sentence in treebank:
        for word, is_repair in _doubled_words(sentence):
            balance[word] += -2 if is_repair else 1
    return {word for word, count in balance.items() if count >= _DOUBLED_OFTEN}


def real_doubles(treebank: Sequence[Sentence]) -> list[Sentence]:
    """Returns the sentences that rightly have such a word twice."""
    rightly = {(word, False) for word in words_said_twice(treebank)}
    return [sentence for sentence in treebank if not rightly.isdisjoint(_doubled_words(sentence))]


def _doubled_words(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Yields each word that stands twice in a row, and whether that is a repair."""
    relations = sentence.values(DEPREL)
    for at, (word, following) in enumerate(pairwise(map(str.lower, sentence.forms))):
        if word == following:
            yield word, REPARANDUM in relations[at : at + 2]
