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
# The words, bigrams and trigrams of the window, each with its name, start and size.
_SIZES = (1, 2, 3)
_SPANS = [(f"{i}:{i + n}=", i, n) for n in _SIZES for i in range(2 * _REACH + 2 - n)]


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
        [
            *map(name, _word_features(form, longest_affix)),
            *[f"{_CENTRE}={name(word)}"] * (copies - 1),
        ]
        for form, word in zip(tokens.forms, words, strict=True)
    ]
    guides = iter(tokens.split(guide)) if guide is not None else None
    for ids in tokens.split(tokens.ids):
        padded = ["<s>"] * _REACH + [words[i] for i in ids] + ["</s>"] * _REACH
        # Each n-gram is hashed once, though it stands in several windows.
        ngrams = {
            n: [name(" ".join(padded[at : at + n])) for at in range(len(padded) - n + 1)]
            for n in _SIZES
        }
        sentence = [
            of_form[form] + [place + ngrams[n][at + first] for place, first, n in _SPANS]
            for at, form in enumerate(ids)
        ]
        if guides:
            for of_token, tag in zip(sentence, next(guides), strict=True):
                of_token += [f"guide={tag}"] * _COPIES
        yield sentence
