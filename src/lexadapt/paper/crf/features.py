"""What the CRF knows of each word: features with a name and a value.

A greater value is penalised less, so it decides which features take the weight. With equal
values, a word's many n-grams, each seen once, fit its tag as well as the word itself does. What
is left to the word is then too little to tag it in another context.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from lexadapt.paper.crf.settings import REACH, FeatureSettings
from lexadapt.taggers.base import Tokens
from lexadapt.text.privacy import hashed
from lexadapt.text.words import normalise, shape_flags

Features = dict[str, float]  # of one token

_WINDOW = 2 * REACH + 1
_GUIDE_WEIGHT = 3
_NAMES_KEPT = 1 << 16


def features(
    tokens: Tokens, settings: FeatureSettings, guide: np.ndarray | None, are_hashed: bool
) -> Iterator[list[Features]]:
    """Yields each sentence's features, word by word. `guide` holds a treebank's tagger's guesses.

    A model lists its features, so they are hashed: they spell out the training speech.
    """
    name: Callable[[str], str] = lru_cache(_NAMES_KEPT)(hashed) if are_hashed else str
    words = [normalise(form) for form in tokens.forms]
    spellings = [
        dict.fromkeys(map(name, _spelling(form, settings.longest_affix)), 1.0)
        for form in tokens.forms
    ]
    sizes = range(1, settings.longest_ngram + 1)
    # Each word and n-gram of the window, by its place: 2:3 is the middle word.
    places = [
        (f"{first}:{first + size}=", first, size, _weight(first, size, settings))
        for size in sizes
        for first in range(_WINDOW - size + 1)
    ]
    guides = iter(tokens.split(guide)) if guide is not None else None
    for ids in tokens.split(tokens.ids):
        padded = ["<s>"] * REACH + [words[i] for i in ids] + ["</s>"] * REACH
        # Each n-gram is hashed once, though it stands in several windows.
        ngrams = {
            size: [name(" ".join(padded[at : at + size])) for at in range(len(padded) - size + 1)]
            for size in sizes
        }
        sentence = [
            spellings[form]
            | {place + ngrams[size][at + first]: weight for place, first, size, weight in places}
            for at, form in enumerate(ids)
        ]
        if guides:
            for of_token, tag in zip(sentence, next(guides), strict=True):
                of_token[f"guide={tag}"] = _GUIDE_WEIGHT
        yield sentence


def _weight(first: int, size: int, settings: FeatureSettings) -> float:
    is_middle_word = (first, size) == (REACH, 1)
    return settings.word_weight if is_middle_word else settings.context_weight


def _spelling(form: str, longest_affix: int) -> list[str]:
    word = normalise(form)
    lengths = range(1, min(longest_affix, len(word)) + 1)
    flags = zip(("capital", "digit", "symbol"), shape_flags(form), strict=True)
    return [
        "bias",
        *(f"prefix={word[:n]}" for n in lengths),
        *(f"suffix={word[-n:]}" for n in lengths),
        *(name for name, present in flags if present),
    ]
