"""The table that `lexadapt read` writes, a turn a row. Its text is tagged as it stands."""

from collections.abc import Iterator

from lexadapt.corpus.cells import heading
from lexadapt.transcripts.corrections.tagged_output import recording_of
from lexadapt.transcripts.readers.table import named_rows, time_in
from lexadapt.transcripts.turn import RawTurn, Source

COLUMNS = ("file", "recording", "speaker", "start", "end", "text", "left_out", "continues")


def is_turn_header(names: list[str]) -> bool:
    return set(map(heading, names)) >= {"file", "speaker", "text", "leftout"}


def read(source: Source) -> Iterator[RawTurn]:
    """A row with no `file` was inserted, and belongs to the recording above it."""
    recording = None
    for number, row in named_rows(source):
        if row.get("file"):
            recording = recording_of(row)
        if row.get("text"):
            start, end = (time_in(row.get(key), source, number) for key in ("start", "end"))
            yield RawTurn(
                str(source.path),
                number,
                row["text"],
                row.get("speaker") or None,
                start,
                end,
                recording=recording,
                continues=row.get("continues", "").lower() == "x",
            )
