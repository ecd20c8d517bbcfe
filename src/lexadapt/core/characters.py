"""Characters that do not show: what they mean in a word, and how to print them safely."""

import unicodedata

import regex

# These part words, as a space does. All other invisible characters are no part of any word, but
# for the joiners and selectors that shape an emoji or a script such as Persian.
_SEPARATORS = regex.compile(r"[\p{Cc}\u200b]")
_IGNORED = regex.compile(
    r"[\p{DI}--[\p{Join_Control}\p{VS}\U000e0020-\U000e007f\u200b]]|\p{Cs}"
    r"|(?<=^|[\s\p{Cc}\u200b\p{Latin}\p{Cyrillic}\p{Greek}.,;:!?'])[\p{DI}--\u200b]+"
    r"|(?<=\d)[\p{DI}--\u200b]+(?![\p{DI}\u20e3])",
    regex.V1,
)
_CONTROLS = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]--[\t\n]]", regex.V1)


def visible(text: str) -> str:
    """The text as it is read, in NFC: without what does not show, and a space for a separator."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _SEPARATORS.sub(" ", _IGNORED.sub("", text)))


def printable(text: str) -> str:
    """With the characters that would steer a terminal spelt out, as in `\\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
