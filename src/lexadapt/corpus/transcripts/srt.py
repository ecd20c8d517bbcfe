"""SubRip subtitles."""

from collections.abc import Iterator

from lexadapt.core.files import line_error
from lexadapt.corpus.transcripts.cues import read_cues, unstyled
from lexadapt.corpus.transcripts.speakers import with_speakers
from lexadapt.corpus.transcripts.turn import Source, Turn


def read(source: Source) -> Iterator[Turn]:
    return with_speakers(_turns(source), source.is_idle)


def _turns(source: Source) -> Iterator[Turn]:
    is_numbered = False
    for lines, cue in read_cues(source):
        filled = list(filter(None, lines))
        if not cue:
            is_numbered = bool(filled) and filled[-1].isdecimal()
            if filled[: len(filled) - is_numbered]:
                raise line_error(source.path, 1, "not SRT: text stands before the first times")
            continue
        if is_numbered and not cue.is_last and filled and filled[-1].isdecimal():
            filled.pop()  # the next cue's number
        if text := unstyled(" ".join(filled)):
            yield Turn(str(source.path), cue.line, text, None, cue.start, cue.end)
