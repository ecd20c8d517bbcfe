"""What in a turn's text is no word: events, pauses and a transcriber's signs."""

from collections.abc import Container, Iterator
from enum import Enum
from typing import NamedTuple

import regex

from lexadapt.tokeniser.settings import Marks
from lexadapt.transcripts.turn import Brackets

_BRACKETED = (
    r"\(\((?P<held>[^()]{0,200})\)\)|\((?P<held>[^()]{0,200})\)|\[(?P<held>[^\[\]]{0,500})\]"
    r"|\{(?P<held>[^{}]{0,200})\}|<(?!\S+@|\w+://)(?P<held>[^\s<>\d=-][^<>]{0,200})>"
)
# Also one whose partner is in another turn. With spaces on both sides, < and > are read aloud.
_BRACKET_SIGNS = r"[\[\]{}]|\(\(|\)\)|<(?=\p{L})|>(?=\p{L})|[<>](?<=[\p{L}\p{M}.,?!:][<>])"
_NUMBERED_OVERLAP = regex.compile(r"(\d)\D(.*\D)?\1", regex.DOTALL)  # [2I said no2]
_NIST_EVENT = r"\(?%(?i:hesitation|bcn?ack)\)?"


class Kind(Enum):
    WORD = "one word, whatever it holds"
    GAP = "no word; it parts its neighbours"
    SIGN = "no word; it may stand inside one, as in we::ll"


class Mark(NamedTuple):
    start: int
    end: int
    kind: Kind


class Marker:
    def __init__(self, marks: Marks, words: Container[str] = ()) -> None:
        """`words` are those of a corpus: any that look like marks stay words."""
        self._words = words
        whole = f"(?P<keep>{_any_of(marks.keep)})|(?P<drop>{_any_of(marks.drop)})"
        signs = _any_of([_BRACKET_SIGNS, *marks.signs])
        self._whole = regex.compile(f"{whole}|{_BRACKETED}")
        self._whole_in_nist = regex.compile(f"(?P<drop>{_NIST_EVENT})|{whole}|{_BRACKETED}")
        self._signs = regex.compile(signs)
        self._signs_in_nist = regex.compile(rf"[()]|%(?=\p{{L}})|{signs}")
        event = _any_of([regex.sub(r"[\W_]+", r"[\\W_]+", name) for name in marks.events])
        # Times and counts may come with it, as in [inaudible 00:01:23].
        self._only_events = regex.compile(rf"(?i)[\W_]*(?:{event}(?:[\W\d_]+|$))+")
        # A note goes on from its event, as in [rire de Katia]. A code is such as [Lex=NP] or [?].
        self._note = regex.compile(rf"\s*(?i:{event})\b.*|\p{{Lu}}\w*=\S+|\W+", regex.DOTALL)
        self._any_event = regex.compile(rf"(?i)\b{event}\b")

    def find(self, text: str, brackets: Brackets) -> list[Mark]:
        """Returns the marks from left to right."""
        if brackets is Brackets.TEXT:
            return []
        signs = self._signs_in_nist if brackets is Brackets.NIST else self._signs
        found = list(self._whole_marks(text, brackets))
        for sign in signs.finditer(text):
            # Two overlaps in a row hold different words.
            is_gap = text.startswith("][", sign.start())
            found.append(Mark(sign.start(), sign.end(), Kind.GAP if is_gap else Kind.SIGN))
        marks: list[Mark] = []
        for mark in sorted(found, key=lambda mark: mark.start):  # a whole mark before its signs
            if mark.end > mark.start >= (marks[-1].end if marks else 0):
                marks.append(mark)
        return marks

    def _whole_marks(self, text: str, brackets: Brackets) -> Iterator[Mark]:
        pattern, at = self._whole_in_nist if brackets is Brackets.NIST else self._whole, 0
        while at < len(text) and (found := pattern.search(text, at)):
            start, end = found.span()
            at = max(end, start + 1)
            if found["keep"] or found[0].lower() in self._words:
                yield Mark(start, end, Kind.WORD)
            elif found["drop"] or self._is_event(found, brackets):
                yield Mark(start, end, Kind.GAP)
            else:  # it holds speech, and perhaps further marks
                at = start + 1
                if text[start] == "[" and _NUMBERED_OVERLAP.fullmatch(found["held"]):
                    yield Mark(start, start + 2, Kind.SIGN)
                    yield Mark(end - 2, end, Kind.GAP if text[end : end + 1] == "[" else Kind.SIGN)

    def _is_event(self, found: "regex.Match[str]", brackets: Brackets) -> bool:
        if (held := found["held"]) is None:
            return False
        if not held.strip() or self._only_events.fullmatch(held):
            return True
        if found[0][0] != "(":
            return brackets is not Brackets.SPEECH or bool(self._note.fullmatch(held))
        # Even in subtitles, round ones also hold asides that were spoken.
        is_whole_turn = len(found[0]) == len(found.string)
        is_described = is_whole_turn or held.isupper() or bool(self._any_event.search(held))
        return brackets is Brackets.EVENTS and is_described


def _any_of(patterns: list[str]) -> str:
    return "(?:" + ("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)") + ")"
