"""Reading any transcript into turns."""

from collections.abc import Iterable
from typing import NamedTuple

from lexadapt.api.arguments import Paths, listed, paths_of
from lexadapt.core.files import expand
from lexadapt.corpus.transcripts.reader import Options, open_transcript, warn_of_twins


class Turn(NamedTuple):
    """Times are in seconds."""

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
    """The turns of transcripts, or of folders of them, in any format that `lexadapt tag` reads."""
    tiers = (tier,) if isinstance(tier, str) else tuple(map(str, listed(tier, "`tier`")))
    column = None if text_column is None else str(text_column)
    options, turns = Options(str(format), str(encoding), tiers, column), []
    warn_of_twins(files := expand(paths_of(paths, "paths")))
    for path in files:
        with open_transcript(path, options) as transcript:
            turns += [Turn(t.file, t.speaker, t.start, t.end, t.text) for t in transcript.turns]
    return [turn for turn in turns if turn.text]
