"""A TextGrid or an ELAN file, given back with a tier of tags for each tier of speech."""

from pathlib import Path

from lexadapt.core.characters import printable
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe
from lexadapt.corpus.transcripts import elan, textgrid
from lexadapt.corpus.transcripts.reader import Options, open_transcript
from lexadapt.models.annotate import Annotated, annotate
from lexadapt.models.bundle import Bundle
from lexadapt.models.cutting import Cutter


def with_tags(path: Path, options: Options, cutter: Cutter, model: Bundle, kind: str) -> bytes:
    with open_transcript(path, options) as transcript:
        if transcript.format != kind:
            raise LexadaptError(
                f"{describe(path)} is read as {transcript.format}, and --to {kind} only adds a "
                "tier to a file of that format"
            )
        turns = annotate(list(enumerate(cutter.cut_all(transcript))), model, details=False)
    labels = {turn.cut.turn.origin: _label(turn) for turn in turns}
    write = textgrid.with_tags if kind == "textgrid" else elan.with_tags
    return write(transcript.source.document, labels)


def _label(turn: Annotated) -> str:
    return printable(" ".join(map("{}/{}".format, turn.cut.words, turn.tags)))
