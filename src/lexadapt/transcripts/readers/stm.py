"""STM: a segment a line, with its speaker and times."""

import re
from collections.abc import Iterator

from lexadapt.io.files import line_error
from lexadapt.transcripts.times import in_order_of_time, seconds
from lexadapt.transcripts.turn import RawTurn, Source

_LABELS = re.compile(r"<(?:[^\s<>]*,[^\s<>]*|[oO]|)>(?:\s+|$)")
_ALTERNATIVES = re.compile(r"\{([^{}/]*)/[^{}]*\}")  # the innermost ones
_LATER_ALTERNATIVE = re.compile(r"/[^{}]*(?=[{}])")
_DEEPEST = 20


def read(source: Source) -> Iterator[RawTurn]:
    return in_order_of_time(source.path, _turns(source))


def _turns(source: Source) -> Iterator[tuple[str, RawTurn]]:
    for number, line in source.lines():
        if not (cells := line.split(None, 5)) or cells[0].startswith(";;"):
            continue
        if len(cells) < 5:
            raise line_error(
                source.path, number, "STM has: recording channel speaker start end text"
            )
        recording, channel, speaker, *times = cells[:5]
        start, end = (seconds(time, source.path, number) for time in times)
        if text := _speech(typed := "".join(cells[5:]).strip()):
            turn = RawTurn(str(source.path), number, text, speaker, start, end, (), recording)
            others = _LATER_ALTERNATIVE.findall(typed) if _ALTERNATIVES.search(typed) else []
            yield channel, turn._replace(left_out=tuple(map(str.strip, others)))


def _speech(text: str) -> str:
    if labels := _LABELS.match(text):
        text = text[labels.end() :]
    if text.upper() == "IGNORE_TIME_SEGMENT_IN_SCORING":
        return ""
    for _ in range(_DEEPEST if "{" in text else 0):  # of alternatives, the first; @ is silence
        text = " ".join(_ALTERNATIVES.sub(lambda found: found[1].replace("@", ""), text).split())
    return text
