"""Cuts text as a treebank does: `l'` `année`, `peut-être`, `cette` `année` `-là`."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise

import regex

from lexadapt.text.characters import visible
from lexadapt.text.privacy import disguised, index_of, is_key, key_of, with_zeros
from lexadapt.text.words import ASCII_MARKS, straighten
from lexadapt.tokeniser.settings import TokeniserRules

# Repeats that may fail are bounded, so that the time stays linear.
ADDRESS = r"""
    \b(?i:(?:https?|ftp)://|www\.) (?:[^\s<>"«»“”()\[\]]|\([^\s()]{0,99}\))* (?<=[\w/=#)])
    | \b\w[\w.+%-]{0,63} @ [\w-]{1,63} (?:\.[\w-]{1,63})+ (?<=\w)
    | \b(?:\w[\w-]{0,62}\.){1,5} (?:com|org|net|edu|gov|fr|uk)\b (?:/[\w/.%?=&\#~-]*(?<=[\w/]))?
"""
_UNBREAKABLE = ADDRESS + r"| \b(?:Ph|\p{L})(?:\.\p{L}\b)+ \.?"
# `regex`, unlike `re`, counts combining marks as letters, which Indic scripts need.
# A word may be cut off (`dis~`, `th-`), and may hold a number or a date (`3,5`, `12/03`).
_TOKEN = regex.compile(
    r"(?P<word>['~-]?[\w--\p{DI}]\w*(?:(?:['#~&-]|(?<=\d)[.,:/\p{Zs}](?=\d))\w+)*"
    r"(?:['~]|-(?!-))?)|\.+|-+|(?![\s\p{DI}])\X",
    regex.V1,
)
_THOUSANDS = "\u00a0\u2007\u2009\u202f"
_CHUNK = re.compile(rf"\S+(?:(?<=\d)[{_THOUSANDS}](?=\d{{3}}(?!\d))\S+)*")
_HAS_THOUSANDS = re.compile(rf"[{_THOUSANDS}]\d")
_LONGEST_BEHIND_A_KEY = 99
_DOTTED_I = str.maketrans("İı", "ii")  # İ is the one letter that is longer in lower case


def _fold(text: str) -> str:
    """Returns the spelling that rules match, which is as long as the text."""
    return text.lower() if text.isascii() and "`" not in text else _fold_unicode(text)


def _fold_unicode(text: str) -> str:
    return text.translate(ASCII_MARKS).translate(_DOTTED_I).lower()


def _fold_rule(rule: str) -> str:
    return _fold(visible(rule).replace("i\u0307", "i"))


def key_of_rule(rule: str) -> str:
    """Returns a word to keep whole, or a prefix, as a hashed key that the tokeniser matches."""
    return rule if is_key(rule) else key_of(disguised(_fold_rule(rule)))


def words_of(token: str, cut: Sequence[str | int]) -> list[str]:
    """Takes the lengths of the token's parts, or else its words, which get the token's capitals."""
    if lengths := [length for length in cut if isinstance(length, int)]:
        edges = pairwise(accumulate(map(abs, lengths), initial=0))
        return [token[a:b] for (a, b), length in zip(edges, lengths, strict=True) if length > 0]
    words = list(map(str, cut))
    if token.isupper():
        return [word.upper() for word in words]
    return [words[0].capitalize(), *words[1:]] if token.istitle() else words


def _lists(rules: Container[str], word: str) -> bool:
    return word in rules or with_zeros(word) in rules


def chunks(text: str) -> list[str]:
    """Returns the runs of text between spaces. A no-break space within a number is no space."""
    return (
        _CHUNK.findall(text) if not text.isascii() and _HAS_THOUSANDS.search(text) else text.split()
    )


class Tokeniser:
    def __init__(self, rules: TokeniserRules) -> None:
        self.rules = rules
        self.whole = index_of(list(map(_fold_rule, rules.whole)))
        self._prefixes = index_of(list(map(_fold_rule, rules.prefixes)))
        self._suffixes = tuple(sorted(filter(None, map(_fold_rule, rules.suffixes)), key=len)[::-1])
        self._whole_endings = tuple(map(_fold_rule, rules.whole_endings))
        listed = [*self.whole, *self._prefixes, *self._suffixes]
        self._listed = index_of(listed)
        lengths = (_LONGEST_BEHIND_A_KEY if is_key(word) else len(word) for word in listed)
        self._longest = max(lengths, default=0)
        short = [word for word in self.whole if regex.fullmatch(r"\w+\.", word)]  # `mr.`
        abbreviation = r"\b(?i:\L<short>)" if short else r"(?!)"
        named = {"short": short} if short else {}
        self._unbreakable = regex.compile(f"({_UNBREAKABLE}|{abbreviation})", regex.X, **named)
        self._sentence_end = regex.compile(
            rf"[.!?…।؟](?<!\b\p{{Lu}}\.|\.\p{{L}}\.|{abbreviation})\K\s+(?![\p{{Ll}}»])", **named
        )
        self._has_keys = bool(rules.splits) or any(map(is_key, rules.contractions))
        # Most runs of text between spaces have been met before.
        self.tokens = lru_cache(maxsize=1 << 16)(self._tokens)
        self._words = lru_cache(maxsize=1 << 17)(self._written_words)

    def sentences(self, text: str) -> Iterator[list[str]]:
        """The words of each sentence of written text, straightened, contractions expanded."""
        for sentence in self._sentence_end.sub("\n", text).split("\n"):
            if words := list(chain.from_iterable(map(self._words, chunks(sentence)))):
                yield words

    def keeps_whole(self, chunk: str) -> bool:
        """Tells whether the corpus has this run between spaces as one word."""
        return _lists(self.whole, _fold(chunk))

    def expand(self, token: str) -> list[str]:
        """Returns the words of a token that is always cut, such as `au`; any other token alone."""
        rules, key = self.rules, key_of_rule(token) if self._has_keys else ""
        cut = rules.splits.get(key) or rules.contractions.get(token.lower())
        return words_of(token, cut or rules.contractions.get(key) or [len(token)])

    def _written_words(self, chunk: str) -> tuple[str, ...]:
        if chunk.isascii() and chunk.isalnum():
            return tuple(self.expand(chunk))
        # Spaces part the words of tokenised text, so a number loses its spaces.
        tokens = ("".join(straighten(token).split()) for token in self._tokens(chunk))
        return tuple(word for token in tokens for word in self.expand(token))

    def _tokens(self, chunk: str) -> tuple[str, ...]:
        """Returns the tokens of a run between spaces, as spelt there, less invisible characters."""
        chunk = visible(chunk)
        if " " in chunk:
            return tuple(token for part in chunks(chunk) for token in self._tokens(part))
        if chunk and ((chunk.isalnum() and "ʼ" not in chunk) or self.keeps_whole(chunk)):
            return (chunk,)
        tokens: list[str] = []
        parts = self._unbreakable.split(chunk) if "." in chunk or "//" in chunk else [chunk]
        for position, part in enumerate(parts):
            tokens += [part] if position % 2 else self._cut(part)
        return tuple(tokens)

    def _cut(self, text: str) -> Iterator[str]:
        folded = _fold(text)
        for match in _TOKEN.finditer(folded):
            start, end = match.span()
            if not match["word"] or match[0].isalnum():
                yield text[start:end]
                continue
            for edge in self._clitic_edges(folded, start, end):
                if text[start:edge].strip():
                    yield text[start:edge]
                start = edge

    def _clitic_edges(self, text: str, start: int, end: int) -> list[int]:
        """Where each token of the word `text[start:end]` ends."""
        before, after = [], [end]
        while end - start > 1 and not self._stands_alone(text, start, end):
            elided = text.find("'", start, min(end, start + self._longest)) + 1
            if text[start] in "'-":  # an opening quote or a dash
                before.append(start := start + 1)
            elif elided and text[start:elided] in self._prefixes:
                before.append(start := elided)
            elif not before and text.endswith(self._whole_endings, start, end):  # `goin'`
                break
            elif text[end - 1] == "'":
                after.append(end := end - 1)
            elif text.endswith(self._suffixes, start, end):
                suffix = next(s for s in self._suffixes if text.endswith(s, start, end))
                after.append(end := end - len(suffix))
            else:
                break
        return before + after[::-1]

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """Judged on a few characters, as a word may hold any number of clitics."""
        if end - start <= self._longest and _lists(self._listed, text[start:end]):
            return True
        return text[max(start, end - 99) : end].isalnum() and text[start:end].isalnum()
