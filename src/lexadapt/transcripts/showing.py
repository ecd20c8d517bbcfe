"""`lexadapt read`: how transcripts were read, as a table that can be mended and then tagged."""

from collections.abc import Iterator
from pathlib import Path

from lexadapt.io.folders import from_each
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs


def turn_rows(inputs: Inputs, cutter: Cutter) -> Iterator[tuple[object, ...]]:
    """Yields the cells of `turn_table.COLUMNS`. A turn with no word shows what was left out."""

    def rows_of(file: Path) -> Iterator[tuple[object, ...]]:
        with inputs.open(file) as transcript:
            for cut in inputs.cut_all(transcript, cutter):
                turn, left_out = cut.turn, " ".join(cut.left_out())
                if cut.words or left_out:
                    place = turn.file, turn.recording, turn.speaker, turn.start, turn.end
                    yield *place, cut.speech(), left_out, "x" if turn.continues else ""

    return from_each(inputs.files, rows_of)
