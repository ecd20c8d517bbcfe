"""What a token may be: a word, a number with its symbol, or ordinary punctuation.

Any other character is a sign. So no transcriber's notation needs to be known to be left out.
"""

from collections.abc import Iterator

import regex

from lexadapt.tokeniser.tokeniser import ADDRESS

# Characters that do not show are dealt with where words are cut.
_OF_A_WORD = r"\p{L}\p{M}\p{N}\s\p{C}\p{DI}"
_PUNCTUATION = r"\p{Term}\p{QMark}\p{Dash}()（）…¿¡・`´′"
# What one script has for itself, such as Hebrew's geresh, belongs to its spelling.
SIGN = rf"(?:[^{_OF_A_WORD}{_PUNCTUATION}](?<=\p{{Script=Common}}))"

_UNIT = r"[\p{Block=Letterlike_Symbols}\p{Block=CJK_Compatibility}]"
_SPOKEN = rf"""
    {ADDRESS}
    | (?<=[\p{{L}}\p{{M}}\p{{N}}]) [\#~&/_·] (?=[\p{{L}}\p{{N}}])  # AT&T, and/or
    | (?<=[\p{{L}}\p{{M}}]) ~ (?!~)                              # a word that was cut off
    | (?<=\d\s?) (?:[\p{{Sc}}%‰] | °(?!\p{{L}}{{2}})) | \p{{Sc}} (?=\s?\.?\d)           # 20 %, $ 20
    | (?<=\d\s?) {_UNIT} | {_UNIT} (?=\s?\d)                     # 20 ℃
    | [\#§°+±] (?=\d) | (?<=\b[nN]) ° | (?<=\d) \+ (?!\+)        # n°5, +33, 50+
    | (?<=\d\s?) [\p{{Sm}}*/^] (?=\s?\d)                         # 2 + 2
"""
_ANY_SIGN = regex.compile(rf"{SIGN}|\(\(|\)\)")
_SPOKEN_OR_SIGN = regex.compile(rf"{_SPOKEN} | (?P<sign>(?={SIGN})\X | \(\( | \)\))", regex.X)


def find_signs(text: str) -> Iterator[tuple[int, int]]:
    """Yields where each sign starts and ends. An emoji is one, however it is composed."""
    if _ANY_SIGN.search(text):
        yield from (found.span() for found in _SPOKEN_OR_SIGN.finditer(text) if found["sign"])
