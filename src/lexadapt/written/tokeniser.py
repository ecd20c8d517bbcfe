"""Cuts text as a treebank does: `l'` `année`, `peut-être`, `cette` `année` `-là`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import regex

from lexadapt.core.words import clean
from lexadapt.written.settings import TokeniserRules

# `regex`, unlike `re`, counts combining marks as letters, which Indic scripts need.
# A word may be cut off (`dis~`, `th-`) and may hold a number (`3,5`).
_TOKEN = regex.compile(
    r"(?P<word>['~-]?\w+(?:(?:['#~-]|(?<=\d)[.,:](?=\d))\w+)*(?:['~]|-(?!-))?)|\.+|-+|\S"
)
_SENTENCE_END = regex.compile(r"(?<=[.!?…।؟])(?<!\b\p{Lu}\.)\s+(?![\p{Ll}»])|\n")
_INVISIBLE = regex.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


class Tokeniser:
    def __init__(self, rules: TokeniserRules) -> None:
        self.rules = rules
        self._whole = frozenset(rules.whole)
        self._prefixes = frozenset(rules.prefixes)
        self._suffixes = tuple(sorted(rules.suffixes, key=len, reverse=True))
        # Most runs of text between spaces have been met before.
        self.tokens = lru_cache(maxsize=1 << 16)(self._tokens)
        self._words = lru_cache(maxsize=1 << 17)(self._expanded)

    def sentences(self, text: str) -> Iterator[list[str]]:
        """The words of each sentence, contractions expanded."""
        for sentence in _SENTENCE_END.split(clean(text)):
            if words := list(chain.from_iterable(map(self._words, sentence.split()))):
                yield words

    def expand(self, token: str) -> list[str]:
        """`du` as `de le`; any other token alone."""
        if not (words := self.rules.contractions.get(token.lower())):
            return [token]
        if token.isupper():
            return [word.upper() for word in words]
        return [words[0].capitalize(), *words[1:]] if token.istitle() else words

    def _expanded(self, chunk: str) -> tuple[str, ...]:
        return tuple(word for token in self._tokens(chunk) for word in self.expand(token))

    def _tokens(self, chunk: str) -> tuple[str, ...]:
        """The surface tokens of a run of text without spaces."""
        if chunk.isalnum() or chunk.lower() in self._whole:
            return (chunk,)
        tokens: list[str] = []
        for match in _TOKEN.finditer(_INVISIBLE.sub("", chunk)):
            tokens += self._detach_clitics(match[0]) if match["word"] else [match[0]]
        return tuple(tokens)

    def _detach_clitics(self, word: str) -> list[str]:
        before: list[str] = []
        after: list[str] = []
        while not self._stands_alone(lower := word.lower()):
            elided = word.find("'") + 1
            if word[0] in "'-":  # an opening quote or a dash
                before.append(word[0])
                word = word[1:]
            elif lower[:elided] in self._prefixes:
                before.append(word[:elided])
                word = word[elided:]
            elif word[-1] == "'":
                after.append("'")
                word = word[:-1]
            elif lower.endswith(self._suffixes):
                length = len(next(s for s in self._suffixes if lower.endswith(s)))
                after.append(word[-length:])
                word = word[:-length]
            else:
                break
        return [*before, word, *reversed(after)]

    def _stands_alone(self, word: str) -> bool:
        listed = word in self._whole or word in self._prefixes or word in self._suffixes
        return listed or len(word) == 1 or word.isalnum()
