"""Where text comes from, and how it is cut into words."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from lexadapt.core.settings import Settings

_Piece = Annotated[str, Field(min_length=1)]


class TokeniserRules(Settings):
    prefixes: list[_Piece]
    suffixes: list[_Piece]
    whole: list[str]
    contractions: dict[str, list[_Piece]]
    whole_endings: list[_Piece] = []  # noqa: RUF012 (pydantic copies it)
    # These two are learned from a corpus, and hold hashed keys.
    splits: dict[str, list[PositiveInt]] = {}  # noqa: RUF012 (the lengths of a word's parts)
    phrases: list[list[str]] = []  # noqa: RUF012 (tokens that make one word, as in `parce que`)


class Download(Settings):
    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    # What the checksum is of: the file, its text once decompressed, or Switchboard's tagged words.
    content: Literal["bytes", "text", "swda"] = "bytes"
    members: str | None = None  # of a tar archive, to be joined
    if_gone: str | None = None  # advice for when the URL fails
