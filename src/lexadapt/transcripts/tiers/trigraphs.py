"""Praat's backslash trigraphs for Latin letters, such as `\\e'` for é."""

import re
import unicodedata

_LETTERS = {"ae": "æ", "Ae": "Æ", "oe": "œ", "Oe": "Œ", "ss": "ß", "o/": "ø", "O/": "Ø"}
_LETTERS |= {"l/": "ł", "L/": "Ł", "d-": "đ", "D-": "Đ", "?d": "¿", "!d": "¡"}
_ACCENTS = {
    "'": "COMBINING ACUTE ACCENT",
    "`": "COMBINING GRAVE ACCENT",
    "^": "COMBINING CIRCUMFLEX ACCENT",
    '"': "COMBINING DIAERESIS",
    "~": "COMBINING TILDE",
    ",": "COMBINING CEDILLA",
    ";": "COMBINING OGONEK",
    "<": "COMBINING CARON",
    ":": "COMBINING DOUBLE ACUTE ACCENT",
    "!": "COMBINING DOT ABOVE",
    "o": "COMBINING RING ABOVE",
}


def with_letters(text: str) -> str:
    """Returns the text as Praat shows it. Any other trigraph stays as it is."""
    return re.sub(r"\\((.)(.))", _letter, text) if "\\" in text else text


def _letter(trigraph: re.Match[str]) -> str:
    base, sign = trigraph[2], trigraph[3]
    if trigraph[1] in _LETTERS:
        return _LETTERS[trigraph[1]]
    if base.isalpha() and sign in _ACCENTS:
        letter = unicodedata.normalize("NFC", base + unicodedata.lookup(_ACCENTS[sign]))
        if len(letter) == 1:
            return letter
    return trigraph[0]
