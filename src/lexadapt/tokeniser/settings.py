"""How text is cut into words, and what in a transcript is none."""

from typing import Annotated

import regex
from pydantic import Field, NonNegativeInt, field_validator

from lexadapt.core.settings import Settings

_Piece = Annotated[str, Field(min_length=1)]


class CutClassifier(Settings):
    """What chooses among a token's possible cuts. Its words and features are hashed keys."""

    forms: dict[str, list[_Piece] | list[int]]  # those that are cut in some contexts: their words
    prefixes: list[str]
    suffixes: dict[str, NonNegativeInt]  # how many marks at the start of each are no part of it
    at_hyphens: bool
    tags: dict[str, str]  # each known word's commonest
    rarities: dict[str, int] = {}  # as `cut_habits` gives them
    weights: dict[str, float]


class TokeniserRules(Settings):
    prefixes: list[_Piece]
    suffixes: list[_Piece]
    whole: list[str]
    contractions: dict[str, list[_Piece]]
    whole_endings: list[_Piece] = []
    # The rest is learned from a corpus, and holds hashed keys.
    classifier: CutClassifier | None = None
    # The lengths of a word's parts. A negative one passes over marks between two parts.
    splits: dict[str, list[int]] = {}
    phrases: list[list[str]] = []  # tokens that make one word, as in `parce que`


class Marks(Settings):
    """What in a transcript is no word, and what is one word whatever it holds."""

    drop: list[str]
    events: list[str]
    signs: list[str]
    keep: list[str]

    @field_validator("drop", "signs", "keep")
    @classmethod
    def _are_patterns(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            try:
                if regex.fullmatch(f"()(?:{pattern})", ""):
                    raise ValueError(f"the pattern {pattern!r} matches nothing at all")
            except regex.error as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from error
        return patterns
