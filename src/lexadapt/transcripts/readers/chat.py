"""CHAT, the format of CHILDES and TalkBank."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import line_error, read_whole
from lexadapt.transcripts.chat.codes import decoded, interposed
from lexadapt.transcripts.turn import RawTurn, Source

_MAIN_TIER = re.compile(r"\*([^\s:]+):(.*)", re.DOTALL)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Tier(NamedTuple):
    """A header, a main line or a dependent tier, with the indented lines that go on from it."""

    line: int
    as_typed: str

    @property
    def text(self) -> str:
        return " ".join(
            line.strip("\ufeff").strip() for line in _LINE.findall(self.as_typed)
        ).strip()


class Document(NamedTuple):
    content: bytes
    tiers: list[Tier]


def read(source: Source) -> Iterator[RawTurn]:
    content = read_whole(source.stream, source.path)
    tiers = list(_tiers(decode_whole(content, source.path, source.encoding)))
    source.document = Document(content, tiers)
    for tier in tiers:
        if found := _MAIN_TIER.fullmatch(text := tier.text):
            line = RawTurn(str(source.path), tier.line, found[2], found[1], is_utterance=True)
            yield (turn := decoded(line, source.languages))
            for aside in map(decoded, interposed(line)):
                yield aside._replace(start=turn.start, end=turn.end)
        elif text.startswith("@Languages:"):
            source.languages = text.removeprefix("@Languages:").replace(",", " ").split()
        elif text and text[0] not in "@%":
            cause = "a line of CHAT starts with @, %, a tab or *NAME:"
            raise line_error(source.path, tier.line, cause)


def _tiers(text: str) -> Iterator[Tier]:
    first, held = 1, ""
    for number, line in enumerate(_LINE.findall(text), 1):
        if held.strip() and not line[0].isspace():
            yield Tier(first, held)
            held = ""
        first = first if held.strip() else number
        held += line
    yield Tier(first, held)
