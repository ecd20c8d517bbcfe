"""Input with a word a row, as aligners write it. A tagger needs each word's neighbours."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from lexadapt.text.words import is_title
from lexadapt.transcripts.tiers.contents import SILENCE
from lexadapt.transcripts.turn import Coded, Part, RawTurn, Source, TimedWord

PAUSE_S = 1.0  # a longer one ends a turn
LONGEST_TURN = 200  # words
_TURNS_TO_JUDGE = 200
_LONGEST_WORD, _FEWEST_UNTIMED = 30, 20
_REACH = 200  # characters within which a turn's next timed piece must stand
_PAUSE_BETWEEN_CUES_S = 2.0
_ENDS_A_SENTENCE = re.compile(r"""(?:(?<!\.)\.|[?!。？！।؟])["'”’»)\]\s]*$""")


def with_context(turns: Iterator[RawTurn], source: Source) -> Iterator[RawTurn]:
    """Yields the turns as they are or, if they are single words, joined up to each pause."""
    head = next(source.blocks(turns, _TURNS_TO_JUDGE), [])
    yield from join_words(chain(head, turns)) if _are_words(head) else chain(head, turns)


def _are_words(turns: list[RawTurn]) -> bool:
    """A few short answers in a row are turns all the same."""
    words = [t.text for t in turns if len(t.text) <= _LONGEST_WORD and len(t.text.split()) == 1]
    sentences = sum(word[-1] in ".?!。" for word in words)
    if len(words) < max(3, 0.9 * len(turns)) or 2 * sentences > len(words):
        return False
    if all(turn.start is not None for turn in turns):
        return True
    return len(set(words)) >= _FEWEST_UNTIMED and len({turn.speaker for turn in turns}) == 1


def join_words(words: Iterable[RawTurn]) -> Iterator[RawTurn]:
    """Speakers may overlap, so each speaker has an open turn. Turns keep their order."""
    waiting: deque[list[RawTurn]] = deque()
    opened: dict[tuple[str | None, str | None], list[RawTurn]] = {}
    for word in words:
        if word.start is not None and SILENCE.fullmatch(word.text):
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


def _voice(word: RawTurn) -> tuple[str | None, str | None]:
    return word.recording, word.speaker


def _ends_before(parts: list[RawTurn], word: RawTurn) -> bool:
    last = parts[-1]
    if len(parts) == LONGEST_TURN or word.recording != last.recording:
        return True
    if word.start is None or last.start is None:  # a blank line stands for a pause
        return word.speaker != last.speaker or (word.line > last.line + 1 and not word.parts)
    goes_back = word.speaker == last.speaker and word.start < last.start
    return goes_back or word.start - (last.end or last.start) > PAUSE_S


def _joined(words: list[RawTurn]) -> RawTurn:
    timed = [TimedWord(w.text, w.start, w.end or w.start) for w in words if w.start is not None]
    return as_one_turn(words)._replace(timed=tuple(timed))


def as_one_turn(turns: Sequence[RawTurn]) -> RawTurn:
    parts, coded, offset = [], list[Coded](), 0
    for turn in turns:
        for part in turn.parts or [Part(0, turn.start, turn.end)]:
            parts.append(part._replace(offset=offset + part.offset))
        coded += (c._replace(first=offset + c.first, end=offset + c.end) for c in turn.coded)
        offset += len(turn.text) + 1
    return turns[0]._replace(
        text=" ".join(turn.text for turn in turns),
        end=turns[-1].end and max(turn.end or 0 for turn in turns),
        timed=tuple(chain.from_iterable(turn.timed for turn in turns)),
        parts=tuple(parts),
        coded=tuple(coded) if all(turn.coded for turn in turns) else (),
        codes=tuple(code for turn in turns for code in turn.codes),
        left_out=tuple(piece for turn in turns for piece in turn.left_out),
    )


def with_continuations(
    cues: Iterable[RawTurn], speech_of: Callable[[RawTurn], str]
) -> Iterator[RawTurn]:
    """Subtitles and recognisers cut in mid-sentence, so a cue may continue its speaker's last."""
    unfinished: RawTurn | None = None  # it ends when the last of its cues does
    words = 0
    for cue in cues:
        if not any(map(str.isalnum, speech := speech_of(cue))):
            yield cue._replace(is_speech=False)
            continue
        continues = bool(unfinished and words < LONGEST_TURN and _follows(unfinished, cue))
        yield cue._replace(continues=continues)
        words = (words if continues else 0) + len(speech.split())
        if unfinished and continues and cue.end is not None:
            cue = cue._replace(end=max(cue.end, unfinished.end or 0))
        unfinished = None if _ends_a_sentence(speech) else cue


def _ends_a_sentence(speech: str) -> bool:
    """Where the last dot may be an abbreviation's, the cues are joined and the model decides."""
    last = speech.split()[-1]
    is_initial = last != "I." and re.fullmatch(r"([^\W\d]\.)+", last)
    return bool(_ENDS_A_SENTENCE.search(speech)) and not (is_initial or is_title(last))


def _follows(last: RawTurn, cue: RawTurn) -> bool:
    if _voice(last) != _voice(cue) or cue.opens_a_voice or cue.start is None or last.end is None:
        return False
    return (last.start or 0) <= cue.start <= last.end + _PAUSE_BETWEEN_CUES_S


def join_cues(cues: Iterable[RawTurn], source: Source) -> Iterator[RawTurn]:
    """Joins each cue to the one that it continues. Events between them come after both."""
    held: list[RawTurn] = []
    for cue in cues:
        if held and cue.is_speech and not (cue.continues and _voice(cue) == _voice(held[0])):
            yield from _released(held)
        held.append(cue)
        if source.is_idle() or not held[0].is_speech:  # a live recogniser is answered at once
            yield from _released(held)
    yield from _released(held)


def _released(held: list[RawTurn]) -> list[RawTurn]:
    """Empties the list."""
    spoken, events = ([cue for cue in held if cue.is_speech is x] for x in (True, False))
    held.clear()
    return [*([as_one_turn(spoken)] if spoken[1:] else spoken), *events]


def locate_pieces(turn: RawTurn) -> list[tuple[tuple[int, int], TimedWord]]:
    """Returns each timed piece that the turn's text holds, with its place there."""
    located, at = [], 0
    for piece in turn.timed:
        start = turn.text.find(piece.text, at, at + len(piece.text) + _REACH)
        if piece.text and start >= 0:
            at = start + len(piece.text)
            located.append(((start, at), piece))
    return located
