"""Keeping the words of users' speech out of the files that they pass on.

A long number or an address is replaced by its shape. Any other word is stored as a hashed key,
which can be looked up but not read. docs/privacy.md says what can still be inferred.
"""

import re
from collections.abc import Iterable
from hashlib import blake2s
from itertools import groupby
from typing import Any

_KEY_BYTES = 6
_KEY = re.compile(rf"#[0-9a-f]{{{2 * _KEY_BYTES}}}")
_LONG_NUMBER = 5  # digits
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_WEB_ADDRESS = re.compile(r"(?i)(\w+://|www\.).+|[\w.-]+\.(com|org|net|edu|gov|fr|uk)(/.*)?")


def disguised(form: str) -> str:
    """Returns the form, or its shape: there are so few numbers that their keys could be tried."""
    if form.isalpha():
        return form
    if _EMAIL.fullmatch(form):
        return "x@x.x"
    if "." in form and _WEB_ADDRESS.fullmatch(form):
        return "www.x.x"
    return with_zeros(form)


def with_zeros(form: str) -> str:
    """Returns the form, with zeros for its digits if it has many."""
    return re.sub(r"\d", "0", form) if sum(map(str.isdecimal, form)) >= _LONG_NUMBER else form


def disguised_words(forms: Iterable[str]) -> list[str]:
    """Disguises each form, and also a long number that comes in groups, as in `06 12 34 56`."""
    words: list[str] = []
    for has_letters, group in groupby(map(disguised, forms), lambda x: any(map(str.isalpha, x))):
        run = list(group)
        words += run if has_letters else with_zeros("\n".join(run)).split("\n")
    return words


def hashed(text: str) -> str:
    return "#" + blake2s(text.encode(errors="replace"), digest_size=_KEY_BYTES).hexdigest()


def is_key(word: str) -> bool:
    return word[:1] == "#" and bool(_KEY.fullmatch(word))


def key_of(word: str) -> str:
    """Returns a word's hashed key. A key stays as it is."""
    return word if is_key(word) else hashed(word)


def keys_of(words: Iterable[str]) -> list[str]:
    """Returns the words' keys, sorted so that their order tells nothing."""
    return sorted(set(map(key_of, words)))


def index_of(words: list[str], first: int = 0) -> dict[str, int]:
    """Returns each word's position. A word that is listed by its key is found all the same."""
    index = dict(zip(words, range(first, first + len(words)), strict=True))
    has_keys = any(isinstance(word, str) and word[:1] == "#" and is_key(word) for word in words)
    return _IndexWithKeys(index) if has_keys else index


class _IndexWithKeys(dict[str, int]):
    def get(self, word: str, default: Any = None) -> Any:
        position = dict.get(self, word)
        return dict.get(self, hashed(word), default) if position is None else position

    def __contains__(self, word: Any) -> bool:
        return isinstance(word, str) and self.get(word) is not None

    def __missing__(self, word: str) -> int:
        if (position := self.get(word)) is None:
            raise KeyError(word)
        return position
