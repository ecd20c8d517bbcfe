"""Where text comes from, and how it is cut into words."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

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


class Download(Settings):
    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    # What the checksum is of: the file, its text once decompressed, or Switchboard's tagged words.
    content: Literal["bytes", "text", "swda"] = "bytes"
    members: str | None = None  # of a tar archive, to be joined
    if_gone: str | None = None  # advice for when the URL fails
