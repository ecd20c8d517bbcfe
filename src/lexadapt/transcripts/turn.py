"""What every format of transcript is read into."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from lexadapt.core.limits import LARGEST_DOCUMENT
from lexadapt.corpus.conllu import Block
from lexadapt.io.decoding import decode_lines

T = TypeVar("T")


class Brackets(Enum):
    """What brackets hold. The format decides."""

    SPEECH = "speech"  # people mark overlaps with them
    EVENTS = "events"  # subtitles and recognisers mark noises with them
    NIST = "nist"  # events too, but round ones hold words that a scorer may skip
    CLEANED = "cleaned"  # by `read`: all that is left is to be tagged
    TEXT = "text"  # they are punctuation, and nothing is a mark


class TimedWord(NamedTuple):
    text: str
    start: float
    end: float


class Part(NamedTuple):
    """One of the cues, words or annotations that a turn was made from."""

    offset: int  # where it starts in the turn's text
    start: float | None
    end: float | None
    place: tuple[int, int] | None = None  # the position of its tier, and its position in that


class Coded(NamedTuple):
    """A word of CHAT in a turn's text, and what its transcriber said of it."""

    first: int
    end: int
    disfluency: str | None
    replacement: str = ""  # `went`, for `goed`
    is_compound: bool = False  # such as `ice+cream` or `thank_you`
    language: str = ""  # if it is not the file's first
    is_excluded: bool = False  # from every analysis, by `[e]`


class RawTurn(NamedTuple):
    """What one speaker said, before it is cut into words."""

    file: str
    line: int  # or its number, in a format without lines
    text: str
    speaker: str | None = None
    start: float | None = None  # in seconds
    end: float | None = None
    timed: tuple[TimedWord, ...] = ()
    recording: str | None = None  # where a file holds several
    brackets: Brackets | None = None  # where they are not as usual in its format
    conventions: tuple[str, ...] = ()  # the names of those that its file follows
    opens_a_voice: bool = False  # as a dash in subtitles says, which names no speaker
    parts: tuple[Part, ...] = ()
    block: Block | None = None  # its lines of CoNLL-U, to be given back
    is_utterance: bool = False  # so it is one sentence
    coded: tuple[Coded, ...] = ()  # of CHAT: one for each of its words, in order
    codes: tuple[str, ...] = ()  # of CHAT: `xxx`, postcodes and the like
    left_out: tuple[str, ...] = ()  # what its reader took out of the text
    is_speech: bool = True  # which a cue such as `[Music]` is not
    continues: bool = False  # the last cue with speech, which ended in mid-sentence

    @property
    def origin(self) -> str:
        """Names its file, and its recording if it has one."""
        return f"{self.file}/{self.recording}" if self.recording else self.file


@dataclass
class Source:
    """An open transcript, and what the user said of it."""

    path: Path
    stream: IO[bytes]
    encoding: str = "utf-8"
    tiers: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # the user's choice, by role
    events: tuple[str, ...] = ()  # no speaker has such a name
    # Whether the next line would have to be waited for, as from a live recogniser.
    is_idle: Callable[[], bool] = lambda: False
    head: tuple[tuple[int, str], ...] = ()  # lines that were read to tell the format
    rest: Iterator[tuple[int, str]] | None = None
    document: Any = None  # left by a format that can be written back
    skipped: Counter[str] = field(default_factory=Counter)  # what is no speech, by its kind
    notes: dict[str, None] = field(default_factory=dict)  # for the closing line, each once
    languages: Sequence[str] = ()  # those that the file declares
    titles: Container[int] = ()  # the lines that are headings of Markdown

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
