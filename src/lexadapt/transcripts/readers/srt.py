"""SubRip subtitles."""

from collections.abc import Iterator

from lexadapt.io.files import line_error
from lexadapt.transcripts.readers.cues import Cue, read_cues
from lexadapt.transcripts.readers.subtitles import turns_of
from lexadapt.transcripts.turn import RawTurn, Source


def read(source: Source) -> Iterator[RawTurn]:
    return turns_of(_cues(source), source)


def _cues(source: Source) -> Iterator[Cue]:
    is_numbered = False
    for lines, cue in read_cues(source):
        filled = list(filter(None, lines))
        if not cue:
            is_numbered = bool(filled) and filled[-1].isdecimal()
            text_before = filled[:-1] if is_numbered else filled
            if text_before:
                raise line_error(source.path, 1, "not SRT: text stands before the first times")
            continue
        if is_numbered and not cue.is_last and filled and filled[-1].isdecimal():
            filled.pop()  # the next cue's number
        if filled:
            yield cue._replace(lines=filled)
