"""Input with a word a row, as aligners write it. A tagger needs each word's neighbours."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from lexadapt.transcripts.turn import Source, TimedWord, Turn

PAUSE_S = 1.0  # a longer one ends a turn
LONGEST_TURN = 200  # words
_TURNS_TO_JUDGE = 200
_LONGEST_WORD, _FEWEST_UNTIMED = 30, 20
_REACH = 200  # characters within which a turn's next timed piece must stand
_SILENCE = re.compile(r"sil|sp|spn|[_#+]")  # what aligners write between words


class Joined(NamedTuple):
    """The `origin` of a joined turn: where each of its parts starts in the text, and came from."""

    starts: list[int]
    origins: list[Any]


def with_context(turns: Iterator[Turn], source: Source) -> Iterator[Turn]:
    """Yields the turns as they are or, if they are single words, joined up to each pause."""
    head = next(source.blocks(turns, _TURNS_TO_JUDGE), [])
    yield from join_words(chain(head, turns)) if _are_words(head) else chain(head, turns)


def _are_words(turns: list[Turn]) -> bool:
    """A few short answers in a row are turns all the same."""
    words = [t.text for t in turns if len(t.text) <= _LONGEST_WORD and len(t.text.split()) == 1]
    sentences = sum(word[-1] in ".?!。" for word in words)
    if len(words) < max(3, 0.9 * len(turns)) or 2 * sentences > len(words):
        return False
    if all(turn.start is not None for turn in turns):
        return True
    return len(set(words)) >= _FEWEST_UNTIMED and len({turn.speaker for turn in turns}) == 1


def join_words(words: Iterable[Turn]) -> Iterator[Turn]:
    """Speakers may overlap, so each has a turn of their own open. Turns keep their order."""
    waiting: deque[list[Turn]] = deque()
    opened: dict[tuple[str | None, str | None], list[Turn]] = {}
    for word in words:
        if word.start is not None and _SILENCE.fullmatch(word.text):
            continue
        for key in [key for key, parts in opened.items() if _ends_before(parts, word)]:
            del opened[key]
        while waiting and opened.get(_voice(waiting[0][0])) is not waiting[0]:
            yield _joined(waiting.popleft())
        if _voice(word) not in opened:
            opened[_voice(word)] = []
            waiting.append(opened[_voice(word)])
        opened[_voice(word)].append(word)
    yield from map(_joined, waiting)


def _voice(word: Turn) -> tuple[str | None, str | None]:
    return word.recording, word.speaker


def _ends_before(parts: list[Turn], word: Turn) -> bool:
    last = parts[-1]
    if len(parts) == LONGEST_TURN or word.recording != last.recording:
        return True
    if word.start is None or last.start is None:  # a blank line stands for a pause
        return word.speaker != last.speaker or (word.line > last.line + 1 and not word.origin)
    goes_back = word.speaker == last.speaker and word.start < last.start
    return goes_back or word.start - (last.end or last.start) > PAUSE_S


def _joined(parts: list[Turn]) -> Turn:
    starts, at = [], 0
    for part in parts:
        starts.append(at)
        at += len(part.text) + 1
    return parts[0]._replace(
        text=" ".join(part.text for part in parts),
        end=parts[-1].end,
        timed=tuple(
            TimedWord(part.text, part.start, part.end or part.start)
            for part in parts
            if part.start is not None
        ),
        origin=Joined(starts, [part.origin for part in parts]),
    )


def locate_pieces(turn: Turn) -> list[tuple[tuple[int, int], TimedWord]]:
    """Returns each timed piece that the turn's text holds, with its place there."""
    located, at = [], 0
    for piece in turn.timed:
        start = turn.text.find(piece.text, at, at + len(piece.text) + _REACH)
        if piece.text and start >= 0:
            at = start + len(piece.text)
            located.append(((start, at), piece))
    return located
