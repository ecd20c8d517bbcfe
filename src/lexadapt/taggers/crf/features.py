"""What the CRF knows of each word."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from lexadapt.core.privacy import hashed
from lexadapt.core.words import normalise, shape_flags
from lexadapt.taggers.base import Tokens

_REACH = 2
_CENTRE = f"{_REACH}:{_REACH + 1}"
_NAMES_KEPT = 1 << 16
# A repeated feature is penalised less. One copy is drowned by the thirty others.
_COPIES = 3
_MANY_TAGS = 60
# The words, bigrams and trigrams of the window, as slices of it.
_SPANS = [(i, i + n) for n in (1, 2, 3) for i in range(2 * _REACH + 2 - n)]


def word_copies(tags: int) -> int:
    """A token's n-grams, seen once, fit its tag as well as its word does, and take its weight.

    Among hundreds of rival tags, what is left to the word loses to the transitions.
    """
    return _COPIES if tags > _MANY_TAGS else 1


def _word_features(form: str, longest_affix: int) -> list[str]:
    word = normalise(form)
    lengths = range(1, min(longest_affix, len(word)) + 1)
    flags = zip(("capital", "digit", "symbol"), shape_flags(form), strict=True)
    return [
        "bias",
        *(f"prefix={word[:n]}" for n in lengths),
        *(f"suffix={word[-n:]}" for n in lengths),
        *(name for name, present in flags if present),
    ]


def features(
    tokens: Tokens, longest_affix: int, copies: int, guide: np.ndarray | None, are_hashed: bool
) -> Iterator[list[list[str]]]:
    """Yields each sentence's features, word by word. `guide` holds a treebank's tagger's guesses.

    A model lists its features, so they are hashed: they spell out the training speech.
    """
    name: Callable[[str], str] = lru_cache(_NAMES_KEPT)(hashed) if are_hashed else str
    words = [normalise(form) for form in tokens.forms]
    of_form = [
        list(map(name, _word_features(form, longest_affix) + [f"{_CENTRE}={word}"] * (copies - 1)))
        for form, word in zip(tokens.forms, words, strict=True)
    ]
    guides = iter(tokens.split(guide)) if guide is not None else None
    for ids in tokens.split(tokens.ids):
        padded = ["<s>"] * _REACH + [words[i] for i in ids] + ["</s>"] * _REACH
        sentence = [
            of_form[form]
            + [name(f"{a}:{b}={' '.join(padded[at + a : at + b])}") for a, b in _SPANS]
            for at, form in enumerate(ids)
        ]
        if guides:
            for of_token, tag in zip(sentence, next(guides), strict=True):
                of_token += [f"guide={tag}"] * _COPIES
        yield sentence
