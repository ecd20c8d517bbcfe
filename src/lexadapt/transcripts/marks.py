"""What in a turn's text is no word: events, pauses and a transcriber's signs."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

import regex

from lexadapt.layers.disfluency import is_hum
from lexadapt.tokeniser.settings import Marks
from lexadapt.transcripts.conventions import conventions
from lexadapt.transcripts.signs import SIGN, find_signs
from lexadapt.transcripts.turn import Brackets, RawTurn

_BRACKETED = (
    r"\(\((?P<held>[^()]{0,200})\)\)|\((?P<held>[^()]{0,200})\)|\[(?P<held>[^\[\]]{0,500})\]"
    r"|\{(?P<held>[^{}]{0,200})\}|<(?!\S+@|\w+://)(?P<held>[^\s<>\d=-][^<>]{0,200})>"
)
_NUMBERED_OVERLAP = regex.compile(r"(\d)\D(.*\D)?\1", regex.DOTALL)  # [2I said no2]
_NIST_EVENT = r"\(?%(?i:hesitation|bcn?ack)\)?"
_BETWEEN_BRACKETS = regex.compile(r"[\p{Pe}\p{Pf}]\p{Ps}")
_FEW_WORDS = r"(?:[ :_]\p{L}+){0,2}"
_INVISIBLE = "\u2060"


class Kind(Enum):
    WORD = "one word, whatever it holds"
    GAP = "no word; it parts its neighbours"
    SIGN = "no word; it may stand inside one, as in we::ll"


class Mark(NamedTuple):
    start: int
    end: int
    kind: Kind


def blanked(text: str, marks: Iterable[Mark]) -> str:
    """Returns the speech, with each character in its place. A mark becomes blank, or invisible."""
    pieces, at = [], 0
    for start, end, kind in marks:
        if kind is not Kind.WORD:
            pieces += [text[at:start], (" " if kind is Kind.GAP else _INVISIBLE) * (end - start)]
            at = end
    return "".join([*pieces, text[at:]])


class Marker:
    """Finds the marks of turns, by the config and by the conventions of each turn's file."""

    def __init__(self, marks: Marks, is_word: Callable[[str], bool] = lambda _: False) -> None:
        """`is_word` tells the words of a corpus: any that look like marks stay words."""
        self._patterns = cache(lambda names, is_nist: _Patterns(marks, names, is_nist))
        self._is_word, self.events = is_word, tuple(marks.events)

    def find(self, turn: RawTurn, usual: Brackets) -> list[Mark]:
        """Returns the marks from left to right. `usual` is what brackets hold in its format."""
        text, brackets = turn.text, turn.brackets or usual
        if brackets is Brackets.TEXT:
            return []
        patterns = self._patterns(turn.conventions, brackets is Brackets.NIST)
        if brackets is Brackets.CLEANED:
            return [Mark(x.start(), x.end(), Kind.WORD) for x in patterns.keep.finditer(text)]
        found = list(self._whole_marks(text, brackets, patterns))
        for sign in patterns.signs.finditer(text):
            is_gap = _BETWEEN_BRACKETS.match(text, sign.start())  # as two overlaps in a row have
            found.append(Mark(sign.start(), sign.end(), Kind.GAP if is_gap else Kind.SIGN))
        found += self._other_signs(text)
        marks: list[Mark] = []
        for mark in sorted(found, key=lambda mark: mark.start):  # of two, the first found
            if mark.end > mark.start >= (marks[-1].end if marks else 0):
                marks.append(mark)
        return marks

    def _other_signs(self, text: str) -> list[Mark]:
        if not (spans := list(find_signs(text))):
            return []
        words = (chunk for chunk in regex.finditer(r"\S+", text) if self._is_word(chunk[0]))
        within_words = {at for word in words for at in range(*word.span())}
        return [Mark(*span, Kind.GAP) for span in spans if span[0] not in within_words]

    def _whole_marks(self, text: str, brackets: Brackets, patterns: "_Patterns") -> Iterator[Mark]:
        at = 0
        while at < len(text) and (found := patterns.whole.search(text, at)):
            start, end = found.span()
            at = max(end, start + 1)
            if found["keep"] or self._is_word(found[0]):
                yield Mark(start, end, Kind.WORD)
            elif hum := _hum_within(found[0]):
                yield Mark(start, start + hum.start(), Kind.GAP)
                yield Mark(start + hum.end(), end, Kind.GAP)
            elif found["drop"] or patterns.is_event(found, brackets):
                yield Mark(start, end, Kind.GAP)
            else:  # it holds speech, and perhaps further marks
                at = start + 1
                if text[start] == "[" and _NUMBERED_OVERLAP.fullmatch(found["held"]):
                    yield Mark(start, start + 2, Kind.SIGN)
                    yield Mark(end - 2, end, Kind.GAP if text[end : end + 1] == "[" else Kind.SIGN)


def _hum_within(wrapped: str) -> "regex.Match[str] | None":
    """Some recognisers put a filler in brackets, as they do an event. It was said all the same."""
    inner = regex.search(r"\w(?:.*\w)?", wrapped)
    return inner if inner and is_hum(inner[0]) and inner.end() < len(wrapped) else None


class _Patterns:
    def __init__(self, marks: Marks, names: tuple[str, ...], is_nist: bool) -> None:
        entries = [conventions()[name] for name in names]
        event = _any_of([regex.sub(r"[\W_]+", r"[\\W_]+", name) for name in marks.events])
        # Such as *sighs heavily*, (laughs loudly) or &=laughs.
        wrapper = rf"(?:{SIGN}|[()-]){{1,4}}"
        wrapped = rf"(?<!\S){wrapper}(?i:{event}){_FEW_WORDS}{wrapper}(?!\w)"
        coded = rf"(?<!\S){SIGN}{{2}}(?<!\p{{Ps}})(?i:{event})(?::\w+)?\b"
        drop = [*(x for entry in entries for x in entry.drop), *marks.drop, wrapped, coded]
        signs = [*marks.signs, *(x for entry in entries for x in entry.signs)]
        if is_nist:
            drop, signs = [_NIST_EVENT, *drop], ["[()]", *signs]
        self.keep, self.signs = regex.compile(_any_of(marks.keep)), regex.compile(_any_of(signs))
        self.whole = regex.compile(
            f"(?P<keep>{_any_of(marks.keep)})|(?P<drop>{_any_of(drop)})|{_BRACKETED}"
        )
        # Times and counts may come with it, as in [inaudible 00:01:23].
        self._only_events = regex.compile(rf"(?i)[\W_]*(?:{event}(?:[\W\d_]+|$))+")
        # A note goes on from its event, as in [rire de Katia]. A code is such as [Lex=NP] or [?].
        self._note = regex.compile(rf"\s*(?i:{event})\b.*|\p{{Lu}}\w*=\S+|\W+", regex.DOTALL)
        self._any_event = regex.compile(rf"(?i)\b{event}\b")

    def is_event(self, found: "regex.Match[str]", brackets: Brackets) -> bool:
        held = found["held"]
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
