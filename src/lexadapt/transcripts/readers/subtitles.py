"""From the cues of SRT or WebVTT to turns: one for each cue, or for each speaker in it."""

import re
from collections.abc import Iterable, Iterator

from lexadapt.transcripts.readers.cues import Cue, unstyled
from lexadapt.transcripts.readers.plain import LINES_PER_BLOCK
from lexadapt.transcripts.readers.repeats import without_repeats
from lexadapt.transcripts.speakers import Labels, looks_like_a_name
from lexadapt.transcripts.stamps import Line
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import RawTurn, Source, TimedWord

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_STAMP = re.compile(r"<(\d+:[\d:.]+)>")
_NEW_SPEAKER = re.compile(r"[-–—](?:\s+|(?=[A-ZÀ-Þ¿¡\[]))|>>\s*")


def turns_of(cues: Iterable[Cue], source: Source) -> Iterator[RawTurn]:
    labels, speaker = Labels(source, of_cues=True), None
    for block in source.blocks(without_repeats(cues, source), LINES_PER_BLOCK):
        turns: list[RawTurn] = []
        for turn, opens in labels.take_off([line for c in block for line in _lines(c, source)]):
            if opens or turn.speaker:
                turns.append(turn)
            else:
                turns[-1] = turns[-1]._replace(text=f"{turns[-1].text} {turn.text}".strip())
        for turn in turns:  # a cue with no label goes on from the last, unless it opens with a dash
            speaker = turn.speaker or (None if turn.opens_a_voice else speaker)
            if turn.text:
                yield turn._replace(speaker=speaker)


def _lines(cue: Cue, source: Source) -> Iterator[Line]:
    parts = _VOICE.split("\n".join(cue.lines))
    if cue.is_of_teams and len(parts) == 1 < len(cue.lines) and looks_like_a_name(cue.lines[0]):
        parts = ["", cue.lines[0], "\n".join(cue.lines[1:])]
    for voice, text in zip([None, *parts[1::2]], parts[::2], strict=True):
        timed = cue.timed or _timed(text.replace("\n", " "), cue, source)
        speaker = unstyled(voice or "") or None
        lines = [text.replace("\n", " ")] if speaker else text.split("\n")  # a voice has no label
        for position, line in enumerate(filter(None, map(unstyled, lines))):
            sign = _NEW_SPEAKER.match(line)
            spoken = line[sign.end() :] if sign else line
            turn = RawTurn(str(source.path), cue.line, spoken, speaker, cue.start, cue.end, timed)
            yield Line(turn._replace(opens_a_voice=bool(sign)), opens=not position or bool(sign))


def _timed(text: str, cue: Cue, source: Source) -> tuple[TimedWord, ...]:
    if "<" not in text or len(parts := _STAMP.split(text)) == 1:
        return ()
    edges = [cue.start, *(seconds(time, source.path, cue.line) for time in parts[1::2]), cue.end]
    return tuple(map(TimedWord, map(unstyled, parts[::2]), edges, edges[1:]))
