"""Reading any transcript into turns."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from lexadapt.api.arguments import Paths, listed, paths_of
from lexadapt.config.marks import marks_and_plugins
from lexadapt.io.folders import from_each
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options
from lexadapt.transcripts.turn import RawTurn


class _Fields(NamedTuple):
    file: str
    speaker: str | None
    start: float | None
    end: float | None
    text: str


class Turn(_Fields):
    """What one speaker said, as a transcript has it. Times are in seconds."""

    recording: str | None = None  # where a file holds several
    _as_read: RawTurn | None = None  # with its codes, and what its format says of brackets

    @classmethod
    def _of(cls, read: RawTurn) -> Self:
        turn = cls(read.file, read.speaker, read.start, read.end, read.text)
        turn.recording, turn._as_read = read.recording, read
        return turn

    def _to_cut(self) -> RawTurn:
        return self._as_read or RawTurn(self.file, 0, self.text, self.speaker, self.start, self.end)


def reading(
    format: str = "auto",
    encoding: str = "utf-8",
    tier: str | Iterable[str] = (),
    text_column: str | int | None = None,
    speaker_column: str | int | None = None,
    start_column: str | int | None = None,
    end_column: str | int | None = None,
    speaker: str | Iterable[str] = (),
    recording: str | Iterable[str] = (),
    convention: str = "auto",
) -> Options:
    """Takes the options of the commands, by the same names."""
    given = {"text": text_column, "speaker": speaker_column}
    given |= {"start": start_column, "end": end_column}
    columns = {role: str(choice) for role, choice in given.items() if choice is not None}
    tiers, speakers, recordings = (
        (names,) if isinstance(names, str) else tuple(map(str, listed(names, f"`{option}`")))
        for option, names in (("tier", tier), ("speaker", speaker), ("recording", recording))
    )
    return Options(
        str(format), str(encoding), tiers, columns, speakers, recordings, str(convention)
    )


def read_turns(paths: Paths, **options: Any) -> list[Turn]:
    """Returns the turns of transcripts or of their folders, in any format that `tag` reads.

    The options are those of the command, such as `format`, `encoding`, `tier` and `text_column`.
    """
    inputs = Inputs(paths_of(paths, "paths"), reading(**options), marks_and_plugins(None)[0])

    def turns_of(file: Path) -> Iterable[Turn]:
        with inputs.open(file) as transcript:
            for turn in (turn for turn in transcript.turns if turn.text):
                yield Turn._of(turn._replace(brackets=turn.brackets or transcript.brackets))

    return list(from_each(inputs.files, turns_of))
