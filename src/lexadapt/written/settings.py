"""How text is cut into words."""

from typing import Annotated

from pydantic import Field

from lexadapt.core.settings import Settings

_Piece = Annotated[str, Field(min_length=1)]


class TokeniserRules(Settings):
    prefixes: list[_Piece]
    suffixes: list[_Piece]
    whole: list[str]
    contractions: dict[str, list[_Piece]]
