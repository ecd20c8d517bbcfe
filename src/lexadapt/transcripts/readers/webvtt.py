"""WebVTT subtitles."""

import re
from collections.abc import Iterator
from itertools import groupby

from lexadapt.io.files import line_error
from lexadapt.transcripts.readers.cues import Cue, read_cues
from lexadapt.transcripts.readers.subtitles import turns_of
from lexadapt.transcripts.turn import RawTurn, Source

_NO_SPEECH = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")


def read(source: Source) -> Iterator[RawTurn]:
    return turns_of(_cues(source), source)


def _cues(source: Source) -> Iterator[Cue]:
    for lines, cue in read_cues(source):
        if not cue:
            if any(lines) and not next(filter(None, lines)).startswith("WEBVTT"):
                raise line_error(source.path, 1, "not WebVTT: the first line must be WEBVTT")
            source.languages = re.findall(r"(?m)^Language: *(\S+)", "\n".join(lines))
        elif payload := _payload(cue):
            yield cue._replace(lines=payload)


def _payload(cue: Cue) -> list[str]:
    """Returns a cue's lines without notes, styles and the next cue's identifier."""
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
