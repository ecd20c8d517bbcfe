"""A tier of either format, and how those that we add are named."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import shown
from lexadapt.io.files import line_error

WORDS, TAGS = "words", "pos"  # as in `Ada-words` and `Ada-pos`; a layer's tier has its name
NUMBERS = "id"  # the tier that numbers the words, for the heads to name them by
_WORD_TIER = re.compile(rf"(?P<speech>.*)-{WORDS}(?P<number>\d*)", re.DOTALL)


class Annotation(NamedTuple):
    text: str
    start: float | None  # in seconds
    end: float | None
    line: int  # or its number, in ELAN
    key: str = ""  # its id, in ELAN
    parent: str | None = None  # the id of the one that it refers to


class Tier(NamedTuple):
    name: str
    annotations: list[Annotation]
    parent: str | None = None
    participant: str | None = None


class NewWord(NamedTuple):
    """A word to add under an annotation of speech."""

    labels: tuple[str, ...]  # one for each new tier, WORDS first
    start: float
    end: float


# By the position of a tier of speech, and then of an annotation in it.
Additions = Mapping[int, Mapping[int, Sequence[NewWord]]]


class WordTiers(NamedTuple):
    """The tiers that we added under one tier of speech."""

    speech: str
    words: Tier
    layers: dict[str, Tier]  # TAGS among them


def new_names(speech: str, kinds: Sequence[str], taken: set[str]) -> list[str]:
    """Returns a name for each kind. If one is taken, all get a number. `taken` grows."""
    suffixes = ("" if number == 1 else str(number) for number in count(1))
    choices = ([f"{speech}-{kind}{suffix}" for kind in kinds] for suffix in suffixes)
    names = next(names for names in choices if taken.isdisjoint(names))
    taken.update(names)
    return names


def word_tiers(tiers: Sequence[Tier]) -> Iterator[WordTiers]:
    for position, words in enumerate(tiers):
        if not (found := _WORD_TIER.fullmatch(words.name)):
            continue
        of_layer = re.compile(rf"{re.escape(found['speech'])}-(\w+?){found['number']}")
        layers = {}
        for at, tier in enumerate(tiers):
            is_below = tier.parent == words.name or (not tier.parent and at > position)
            if is_below and (layer := of_layer.fullmatch(tier.name)):
                if layer[1].rstrip("0123456789") == WORDS:  # a later set starts
                    break
                layers[layer[1]] = tier
        if TAGS in layers:
            yield WordTiers(found["speech"], words, layers)


def number_of(text: str, path: Path, line: int) -> float:
    """Reads a time."""
    try:
        if math.isfinite(value := float(text)) and abs(value) < 1e12:
            return value
    except ValueError:
        pass
    raise line_error(path, line, f"{shown(text)} is no time")
