"""Reading any transcript into turns."""

from collections.abc import Iterable
from typing import NamedTuple

from lexadapt.api.arguments import Paths, listed, paths_of
from lexadapt.config.marks import marks_and_plugins
from lexadapt.io.folders import from_each
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options


class Turn(NamedTuple):
    """What one speaker said, as a transcript has it. Times are in seconds."""

    file: str
    speaker: str | None
    start: float | None
    end: float | None
    text: str


def read_turns(
    paths: Paths,
    *,
    format: str = "auto",
    encoding: str = "utf-8",
    tier: str | Iterable[str] = (),
    text_column: str | int | None = None,
) -> list[Turn]:
    """Returns the turns of transcripts or of their folders, in any format that `tag` reads."""
    tiers = (tier,) if isinstance(tier, str) else tuple(map(str, listed(tier, "`tier`")))
    column = None if text_column is None else str(text_column)
    options = Options(str(format), str(encoding), tiers, column)
    inputs = Inputs(paths_of(paths, "paths"), options, marks_and_plugins(None)[0])
    turns = from_each(inputs.files, inputs.turns_of)
    return [Turn(t.file, t.speaker, t.start, t.end, t.text) for t in turns if t.text]
