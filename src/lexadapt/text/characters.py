"""Characters that do not show: what they mean in a word, and how to print them safely."""

import re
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
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def visible(text: str) -> str:
    """The text as it is read, in NFC: without what does not show, and a space for a separator."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _SEPARATORS.sub(" ", _IGNORED.sub("", text)))


def without_invisible(word: str) -> str:
    """Returns a word that is already cut without its invisible characters."""
    return word if word.isascii() else _IGNORED.sub("", word.replace("\u200b", ""))


def printable(text: str) -> str:
    """With the characters that would steer a terminal spelt out, as in `\\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def json_safe(text: str) -> str:
    """Does what `printable` does, for JSON, whose escapes leave some such characters out."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    """Returns the text in NFC, with one space for each run of spaces and control characters."""
    return printable(unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip()))
