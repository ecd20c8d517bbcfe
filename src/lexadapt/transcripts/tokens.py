"""Tokens: the pieces of a text, each of which stands for one word or for several."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexadapt.corpus.conllu import Block
from lexadapt.text.words import is_punctuation, is_title


class Token(NamedTuple):
    surface: str
    words: tuple[str, ...]  # several for a contraction
    is_spaced: bool  # from the next
    parts: tuple["Token", ...] = ()  # the words that a transcriber put in its place, if several


def spelt_by(tokens: Sequence[Token]) -> str:
    return "".join([f"{t.surface} " if t.is_spaced else t.surface for t in tokens]).rstrip(" ")


def as_spoken(tokens: Sequence[Token]) -> Iterator[Token]:
    """Joins the tokens that are said as one, such as `do` and `n't`. Punctuation stays apart."""
    group: list[Token] = []
    for token, following in pairwise([*tokens, None]):
        assert token
        group.append(token)
        if token.is_spaced or not following or _has_a_mark(token, following):
            yield as_one_token(group)
            group = []


def _has_a_mark(*tokens: Token) -> bool:
    return any(is_punctuation(token.surface) for token in tokens)


def as_one_token(group: Sequence[Token]) -> Token:
    if len(group) == 1:
        return group[0]
    words = tuple(word for token in group for word in token.words)
    return Token(spelt_by(group), words, group[-1].is_spaced)


def tokens_of(block: Block) -> list[Token]:
    """Returns the tokens of a sentence of CoNLL-U, by its ranges and its `SpaceAfter`."""
    columns, forms, tokens, at = block.columns, block.forms(), [], 0
    covered = 0  # how many of the next words a range has taken
    for row in (row for row in block.rows if len(row) > 1):
        first, is_range, last = columns.number(row).partition("-")
        if not is_range and (covered or not columns.is_word(row)):
            covered -= columns.is_word(row)
            continue
        length = max(int(last) - int(first) + 1, 1) if is_range else 1
        surface, is_spaced = row[columns.names.index("FORM")], "SpaceAfter=No" not in row[-1]
        tokens += [Token(surface, tuple(forms[at : at + length]), is_spaced)] if forms[at:] else []
        at, covered = at + length, length if is_range else 0
    return tokens


def with_inner_dots(tokens: list[Token]) -> list[Token]:
    """A dot belongs to its word in `notes.txt`, `Dr. Okafor` and `John F. Kennedy`."""
    kept: list[Token] = []
    is_inside = False
    for token, following in pairwise([*tokens, Token("", (), True)]):
        word = kept[-1].surface if kept and not kept[-1].is_spaced else ""
        goes_on = is_inside
        is_inside = False
        if token.surface == "." and word[-1:].isalnum():
            after = following.surface[:1]
            is_inside = not token.is_spaced and (after.islower() or after.isdecimal())
            is_between_names = all(name.surface[:1].isupper() for name in kept[-2:])
            is_short = is_title(f"{word}.") or (len(word) == 1 and is_between_names)
            goes_on = is_inside or (is_short and after.isupper())
        if goes_on:
            kept[-1] = Token(word + token.surface, (word + token.surface,), token.is_spaced)
        else:
            kept.append(token)
    return kept
