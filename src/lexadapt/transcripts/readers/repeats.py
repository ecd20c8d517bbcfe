"""Subtitles that show a word in several cues: to highlight each in turn, or to roll lines up.

What was really said twice must stay, so a repeat counts only with the signs of such a display.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lexadapt.transcripts.readers.cues import Cue, unstyled
from lexadapt.transcripts.turn import Source, TimedWord

_FLASH_S = 0.05  # nobody says or reads anything in so short a time
_CUES_PER_BLOCK = 2000
_HIGHLIGHT = re.compile(r"<(u|b|i|font|c|span)\b[^<>]*>(?P<word>[^<>]+)</\1>", re.IGNORECASE)
_VOICE = re.compile(r"<v[.\s][^<>]*>")


def without_repeats(cues: Iterable[Cue], source: Source) -> Iterator[Cue]:
    """The cues' lines are those of their text, and none is blank."""
    return _unrolled(_without_highlights(cues), source)


def _shown(line: str) -> str:
    """Returns a line as it is compared: with its voice, as another speaker's words are new."""
    return " ".join([*_VOICE.findall(line), *unstyled(line).split()])


def _follows(cue: Cue, previous: Cue) -> bool:
    return cue.start - previous.end < _FLASH_S


def _without_highlights(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Joins the cues of one text, as long as the highlight moves on through it."""
    held, reached = None, 0
    for cue in cues:
        word, reach = _highlight(cue)
        timed = (TimedWord(word, cue.start, cue.end),) if word else ()
        if held and (word or reached) and _moves_on(cue, held, reach, reached):
            held = held._replace(end=cue.end, timed=held.timed + timed)
            reached = max(reached, reach)
            continue
        if held:
            yield held if len(held.timed) > 1 else held._replace(timed=())
        held, reached = cue._replace(timed=timed), reach
    if held:
        yield held if len(held.timed) > 1 else held._replace(timed=())


def _highlight(cue: Cue) -> tuple[str, int]:
    """Returns the last word that stands out, and how far into the cue's text it reaches."""
    text = " ".join(cue.lines)
    if "</" not in text or not (spans := list(_HIGHLIGHT.finditer(text))):
        return "", 0
    words = unstyled(spans[-1]["word"]).split()
    return words[-1] if words else "", len(_shown(text[: spans[-1].end()]))


def _moves_on(cue: Cue, held: Cue, reach: int, reached: int) -> bool:
    text = _shown(" ".join(cue.lines))
    if not _follows(cue, held) or text != _shown(" ".join(held.lines)):
        return False
    if not reach:  # a pause between two words
        return reached < len(text)
    return reach > reached and (reached > 0 or reach < len(text))


def _unrolled(cues: Iterable[Cue], source: Source) -> Iterator[Cue]:
    previous: Cue | None = None  # as it was shown
    held: Cue | None = None  # what was new in it, which may still grow
    for block in source.blocks(cues, _CUES_PER_BLOCK):
        pairs = list(pairwise([previous, *block]))
        overlaps = [_overlap(before, cue) if before and cue else 0 for before, cue in pairs]
        is_rolling = _is_rolling(block, overlaps, has_previous=bool(previous))
        for cue, overlap in zip(block, overlaps, strict=True):
            if held and previous and overlap and (is_rolling or _is_flash(cue)):
                if _shown(cue.lines[overlap - 1]) != _shown(previous.lines[-1]):  # the line grew
                    held = held._replace(
                        end=cue.end, lines=[*held.lines[:-1], cue.lines[overlap - 1]]
                    )
                new = cue.lines[overlap:]
            else:
                new = cue.lines
            if new:
                yield from [held] if held else []
                held = cue._replace(lines=new)
            previous = cue
        if held and source.is_idle():
            yield held
            held = None
    yield from [held] if held else []


def _is_flash(cue: Cue) -> bool:
    return 0 < cue.end - cue.start < _FLASH_S


def _overlap(previous: Cue, cue: Cue) -> int:
    """Returns how many of the cue's first lines were the previous cue's last. The last may grow."""
    if not _follows(cue, previous):
        return 0
    old, new = list(map(_shown, previous.lines[-4:])), list(map(_shown, cue.lines[:5]))
    if old == new and not _is_flash(cue):  # nothing rolled: it was said again
        return 0
    for count in range(min(len(old), len(new)), 0, -1):
        if old[-count:-1] == new[: count - 1] and f"{new[count - 1]} ".startswith(f"{old[-1]} "):
            return count
    return 0


def _is_rolling(cues: list[Cue], overlaps: list[int], has_previous: bool) -> bool:
    """Most cues repeat the one before. One repeat alone must be too long to be chance."""
    repeating = [cue for cue, overlap in zip(cues, overlaps, strict=True) if overlap]
    could_repeat = len(cues) if has_previous else len(cues) - 1
    if not repeating or 2 * len(repeating) < could_repeat:
        return False
    return len(repeating) > 1 or (
        len(repeating[0].lines) > 1 and len(repeating[0].lines[0].split()) > 3
    )
