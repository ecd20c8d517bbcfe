"""CHAT, the format of CHILDES and TalkBank.

pylangacq's tokens leave out retraced words, and its audible text keeps events and signs.
"""

import re
from collections.abc import Iterator

import regex

from lexadapt.core.files import line_error
from lexadapt.transcripts.turn import Source, TimedWord, Turn

_MAIN_TIER = re.compile(r"\*([^\s:]+):(.*)", re.DOTALL)
_BULLET = re.compile(r"[\x15•·](?:[^\x15•·]*_)?(\d{1,12})_(\d{1,12})-?[\x15•·]")  # in ms
_CODE = re.compile(r"\[[^\[\]]*\]|\x15[^\x15]*\x15")
_REPEATED = re.compile(r"(?:<([^<>]*)>|(\S+))\s*\[x (\d\d?)\]")
_INTERPOSED = re.compile(r"&\*([^\s:]+):(\S+)")  # what another speaker says meanwhile
# Events, omitted words, what nobody understood, pauses, and the signs that link two turns.
_NO_WORD = re.compile(r"&[={}].*|0\D*|(?:xxx|yyy|www|xx|yy)(?:@.*)?|\([\d:.]+\)|\+[<^+,\"≈≋]|#")
_AROUND_A_WORD = re.compile(r"^&[-+~]?|[@$].*|↫[^↫]*↫")  # `&-um`, `doggie@c`, `↫b-b↫boy`
_SIGNS = regex.compile(r"[():^ˈˌ≠⌈⌉⌊⌋∆∇°◉▁▔☺♋⁎⁇∬Ϋ∲§∾↻≈≋∞≡∙⤇⤆\x01-\x04\p{Arrows}]")


def read(source: Source) -> Iterator[Turn]:
    for number, speaker, text in _main_tiers(source):
        pieces = _BULLET.split(text)  # text, start and end, and so on
        spoken = list(map(_speech, pieces[::3]))
        times = [int(time) / 1000 for at, time in enumerate(pieces) if at % 3]
        start, end = (times[0], times[-1]) if times else (None, None)
        timed = map(TimedWord, spoken, times[::2], times[1::2]) if times[2:] else ()
        turn = Turn(str(source.path), number, " ".join(filter(None, spoken)), speaker, start, end)
        if any(map(str.isalnum, turn.text)):
            yield turn._replace(timed=tuple(timed))
        for other, words in _INTERPOSED.findall(text):
            yield turn._replace(speaker=other, text=_speech(words))


def _main_tiers(source: Source) -> Iterator[tuple[int, str, str]]:
    for number, text in _whole_lines(source):
        if found := _MAIN_TIER.fullmatch(text):
            yield number, found[1], found[2]
        elif text[0] not in "@%":
            raise line_error(
                source.path, number, "a line of CHAT starts with @, %, a tab or *NAME:"
            )


def _whole_lines(source: Source) -> Iterator[tuple[int, str]]:
    """An indented line goes on from the one above."""
    first, parts = 0, list[str]()
    for number, line in source.lines():
        if not line.strip():
            continue
        if parts and not line[0].isspace():
            yield first, " ".join(parts)
            parts = []
        first = first if parts else number
        parts.append(line.strip())
    if parts:
        yield first, " ".join(parts)


def _speech(text: str) -> str:
    text = _REPEATED.sub(lambda found: f" {found[1] or found[2]}" * int(found[3]), text)
    items = _CODE.sub(" ", _INTERPOSED.sub(" ", text)).split()
    return " ".join(" ".join(map(_word, items)).split())


def _word(item: str) -> str:
    if _NO_WORD.fullmatch(item) or _NO_WORD.fullmatch(item := item.strip("<>")):
        return ""
    if item.startswith("+"):  # a way to end a turn, such as +/. for an interruption
        return "..." if item.endswith("...") else item[-1] if item[-1] in ".?!" else ""
    if item in ("‡", "„"):
        return ","
    word, marks = (bare := item.rstrip(".?!,")), item[len(bare) :]
    word = "" if _NO_WORD.fullmatch(word) else _SIGNS.sub("", _AROUND_A_WORD.sub("", word))
    return word.replace("_", " ").replace("+", "-") + marks
