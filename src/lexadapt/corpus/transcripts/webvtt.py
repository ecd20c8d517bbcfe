"""WebVTT subtitles, YouTube's rolling ones too."""

import re
from collections.abc import Iterator
from itertools import groupby

from lexadapt.core.files import line_error
from lexadapt.corpus.transcripts.cues import Cue, read_cues, unstyled
from lexadapt.corpus.transcripts.speakers import with_speakers
from lexadapt.corpus.transcripts.turn import Source, TimedWord, Turn, seconds

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_STAMP = re.compile(r"<(\d+:[\d:.]+)>")
_NO_SPEECH = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")
_FLASH_S = 0.05  # YouTube repeats the finished line in a cue this short


def read(source: Source) -> Iterator[Turn]:
    return with_speakers(_turns(source), source.is_idle)


def _turns(source: Source) -> Iterator[Turn]:
    shown, shown_until = "", -1.0
    for lines, cue in read_cues(source):
        if not cue:
            if any(lines) and not next(filter(None, lines)).startswith("WEBVTT"):
                raise line_error(source.path, 1, "not WebVTT: the first line must be WEBVTT")
            continue
        if not (lines := _payload(cue)):
            continue
        is_rolling = len(lines) > 1 or cue.end - cue.start < _FLASH_S
        repeats = is_rolling and cue.start - shown_until < _FLASH_S and unstyled(lines[0]) == shown
        shown, shown_until = unstyled(lines[-1]), cue.end
        parts = _VOICE.split(" ".join(lines[repeats:]))
        for speaker, text in zip([None, *parts[1::2]], parts[::2], strict=True):
            if plain := unstyled(text):
                name, timed = speaker and unstyled(speaker), _timed(text, cue, source)
                yield Turn(
                    str(source.path), cue.line, plain, name or None, cue.start, cue.end, timed
                )


def _payload(cue: Cue) -> list[str]:
    """Without notes, styles and the next cue's identifier."""
    lines = cue.lines
    if not cue.is_last and len(lines) > 1 and lines[-1] and not lines[-2]:
        lines = lines[:-1]
    paragraphs = (list(group) for is_filled, group in groupby(lines, bool) if is_filled)
    return [
        line
        for position, paragraph in enumerate(paragraphs)
        if (not position and lines[0]) or not _NO_SPEECH.match(paragraph[0])
        for line in paragraph
    ]


def _timed(text: str, cue: Cue, source: Source) -> tuple[TimedWord, ...]:
    if "<" not in text or len(parts := _STAMP.split(text)) == 1:
        return ()
    edges = [cue.start, *(seconds(time, source.path, cue.line) for time in parts[1::2]), cue.end]
    return tuple(map(TimedWord, map(unstyled, parts[::2]), edges, edges[1:]))
