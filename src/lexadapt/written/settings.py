"""How text is cut into words."""

from lexadapt.core.settings import Settings


class TokeniserRules(Settings):
    prefixes: list[str]
    suffixes: list[str]
    whole: list[str]
    contractions: dict[str, list[str]]
