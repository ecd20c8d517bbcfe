"""What every format of transcript is read into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from lexadapt.core.decoding import decode_lines
from lexadapt.core.limits import LARGEST_DOCUMENT

T = TypeVar("T")


class Brackets(Enum):
    """What brackets hold. The format decides."""

    SPEECH = "speech"  # people mark overlaps with them
    EVENTS = "events"  # subtitles and recognisers mark noises with them
    NIST = "nist"  # events too, but round ones hold words that a scorer may skip
    TEXT = "text"  # they are punctuation, and nothing is a mark


class TimedWord(NamedTuple):
    text: str
    start: float
    end: float


class Turn(NamedTuple):
    file: str
    line: int  # or its number, in a format without lines
    text: str
    speaker: str | None = None
    start: float | None = None  # in seconds
    end: float | None = None
    timed: tuple[TimedWord, ...] = ()
    recording: str | None = None  # where a file holds several
    # What only its own format understands: CoNLL-U's lines, or its place in a tier.
    origin: Any = None
    brackets: Brackets | None = None  # where they are not as usual in its format


@dataclass
class Source:
    """An open transcript, and what the user said of it."""

    path: Path
    stream: IO[bytes]
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    text_column: str | None = None
    events: tuple[str, ...] = ()  # no speaker has such a name
    # Whether the next line would have to be waited for, as from a live recogniser.
    is_idle: Callable[[], bool] = lambda: False
    head: tuple[tuple[int, str], ...] = ()  # lines that were read to tell the format
    rest: Iterator[tuple[int, str]] | None = None
    document: Any = None  # left by a format that can be written back

    def lines(self) -> Iterator[tuple[int, str]]:
        yield from self.head
        yield from self.rest or self.lines_from_stream()

    def lines_from_stream(self) -> Iterator[tuple[int, str]]:
        """A whole recording may stand on one line."""
        return decode_lines(self.stream, self.path, self.encoding, longest=LARGEST_DOCUMENT)

    def blocks(self, items: Iterable[T], size: int) -> Iterator[list[T]]:
        """Yields lists of `size`. One ends early when the next item would have to be waited for."""
        block: list[T] = []
        for item in items:
            block.append(item)
            if len(block) == size or self.is_idle():
                yield block
                block = []
        if block:
            yield block
