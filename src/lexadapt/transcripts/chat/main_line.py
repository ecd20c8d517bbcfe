"""The words of a main line, from any turn. A user's text never becomes one of CHAT's codes."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import regex

from lexadapt.text.words import is_punctuation, straighten
from lexadapt.transcripts.chat.numbers import goes_on, spelt_out
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.tokens import Token, as_one_token
from lexadapt.transcripts.writers.timing import Span, spans_within_cues

# CHAT's signs for stress, and for a breathy voice, are letters to Unicode.
_NOT_IN_A_WORD = regex.compile(r"[-_]*(?:[^\p{L}\p{M}'-]|[ˈˌΫ])+-*")
_NOT_UNDERSTOOD = regex.compile(r"(?i)xx+|yy+|www")
_UNCLEAR = regex.compile(
    r"(?i)\W*(?:xxx|inaudible|unintelligible|indistinct|.*incompréhensible)\b.*"
)


class MainWord(NamedTuple):
    """A word or a mark. In a turn that CHAT has coded, its text is as it was read."""

    text: str
    forms: tuple[str, ...]  # the model's words for it; none for `xxx`
    span: Span | None = None
    disfluency: str | None = None  # if a transcriber coded it
    goes_on: bool = False  # from the last, so that no sentence may start here
    is_compound: bool = False  # then its words are analysed as one; else they are clitics
    language: str = ""
    is_excluded: bool = False
    replacement: str = ""

    @property
    def is_unclear(self) -> bool:
        return not self.forms

    @property
    def is_word(self) -> bool:
        return not all(map(is_punctuation, self.forms))


def main_words(cut: Cut, cutter: Cutter, language: str | None) -> list[MainWord]:
    turn = cut.turn
    is_timed = cut.words and turn.start is not None and turn.end is not None
    spans = spans_within_cues(cut, (turn.start or 0, turn.end or 0)) if is_timed else []
    if turn.is_utterance and not turn.block:  # it is a main line already
        return list(_as_coded(cut)) or [MainWord(x, ()) for x in turn.codes if x.isalpha()]
    words = _as_coded(cut, spans) if turn.coded or turn.codes else _as_typed(cut, spans)
    joined = _with_amounts_joined(list(words), language)
    return [said for word in joined for said in _as_said(word, cutter, language)]


def _as_coded(cut: Cut, spans: list[Span] | None = None) -> Iterator[MainWord]:
    """Each word of a replacement counts: `gonna [: going to]` has two."""
    coded, replacements, first = cut.of_each_word(cut.turn.coded), cut.replacements(), 0
    firsts = []
    for token in cut.tokens:
        firsts.append((coded[first], token, first))
        first += len(token.words)
    for code, group in groupby(firsts, lambda each: each[0]):
        _, tokens, (first, *_) = zip(*group, strict=True)
        whole, replacement = as_one_token(tokens), replacements[first]
        for part in whole.parts or [whole]:
            yield MainWord(
                part.surface,
                (replacement,) if replacement else part.words,
                _span_of(spans, first, len(whole.words)),
                code.disfluency,
                is_compound=code.is_compound or "-" in part.words,
                language=code.language,
                is_excluded=code.is_excluded,
                replacement=replacement,
            )
    if spans is not None:
        yield from (MainWord(code, ()) for code in cut.turn.codes if code.isalpha())


def _span_of(spans: list[Span] | None, first: int, length: int) -> Span | None:
    return (spans[first][0], spans[first + length - 1][1]) if spans else None


def _as_typed(cut: Cut, spans: list[Span]) -> Iterator[MainWord]:
    unclear = [mark for mark in cut.marks if _UNCLEAR.fullmatch(cut.turn.text[slice(*mark[:2])])]
    starts = [start for start, _ in cut.offsets()] if unclear else []
    before = [bisect_left(starts, mark.start) for mark in reversed(unclear)]
    first, is_spaced = 0, True
    for token in _whole_words(cut.spoken_tokens()):
        while before and before[-1] <= first:
            before.pop()
            yield MainWord("xxx", ())
        span = _span_of(spans, first, len(token.words))
        yield MainWord(token.surface, token.words, span, None, not is_spaced, "-" in token.words)
        first, is_spaced = first + len(token.words), token.is_spaced
    yield from (MainWord("xxx", ()) for _ in before)


def _whole_words(tokens: list[Token]) -> list[Token]:
    """A hyphen joins its neighbours, and an apostrophe that closes no quote is a possessive's."""
    groups: list[list[Token]] = []
    is_quoted = False
    for token in tokens:
        last = groups[-1][-1] if groups and not groups[-1][-1].is_spaced else None
        has_host = last and not is_punctuation(groups[-1][0].surface)
        is_apostrophe = token.surface in ("'", "’")
        is_possessive = is_apostrophe and last and last.surface.endswith("s") and not is_quoted
        is_inner = token.surface == "-" or not is_punctuation(token.surface)
        if not (has_host and (is_inner or is_possessive)):
            groups.append([])
            is_quoted = token.surface == "‘" or (not last if is_apostrophe else is_quoted)
        groups[-1].append(token)
    return list(map(as_one_token, groups))


def _with_amounts_joined(words: list[MainWord], language: str | None) -> list[MainWord]:
    joined: list[MainWord] = []
    for word in words:
        if joined and goes_on((last := joined[-1]).text, word.text, language):
            span = (last.span[0], word.span[1]) if last.span and word.span else None
            text, forms = f"{last.text} {word.text}", last.forms + word.forms
            joined[-1] = last._replace(text=text, forms=forms, span=span)
        else:
            joined.append(word)
    return joined


def _as_said(word: MainWord, cutter: Cutter, language: str | None) -> list[MainWord]:
    """CHAT allows no digit or sign in a word. A number that we cannot spell is untranscribed."""
    if not word.is_word:
        return [word]
    if not regex.search(r"\p{N}", word.text):
        text = as_chat(word.text)
        return [word._replace(text=text)] if text else []
    texts = list(filter(None, map(as_chat, spelt_out(word.text, language) or ())))
    if not texts:
        written = regex.sub(r"[^\w.,:%\p{Sc} -]", "", word.text).strip()
        return [MainWord(f"www [= {written}]" if written else "www", (), word.span)]
    said = []
    for at, text in enumerate(texts):
        is_code = len(texts) == 1 and word.text[0].isalpha()  # which the model knows as it is
        forms = word.forms if is_code else cut.words if (cut := cutter.as_one(text)) else (text,)
        each = word._replace(text=text, forms=forms, is_compound="-" in forms, replacement="")
        said.append(each._replace(goes_on=word.goes_on or bool(at)))
    return said


def as_chat(word: str) -> str:
    """Returns nothing for a word that has no letter."""
    spelt = _NOT_IN_A_WORD.sub("_", straighten(word)).strip("_-")
    if not any(map(str.isalpha, spelt)):
        return ""
    return "_".join(spelt) if _NOT_UNDERSTOOD.fullmatch(spelt) else spelt
