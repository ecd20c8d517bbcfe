"""A TextGrid or an ELAN file, given back with a tier of tags for each tier of speech."""

from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from typing import Any

from lexadapt.core.characters import printable
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.annotate import annotate
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.joining import Joined
from lexadapt.transcripts.readers import elan, textgrid


def with_tags(path: Path, inputs: Inputs, cutter: Cutter, model: Bundle, kind: str) -> bytes:
    with inputs.open(path) as transcript:
        if transcript.format != kind:
            raise LexadaptError(
                f"{describe(path)} is read as {transcript.format}, and --to {kind} only adds a "
                "tier to a file of that format"
            )
        turns = annotate(list(enumerate(inputs.cut(transcript, cutter))), model, details=False)
    tagged = defaultdict(list)
    for turn in turns:
        for origin, word, tag in zip(_origins(turn.cut), turn.cut.words, turn.tags, strict=True):
            tagged[origin].append(f"{word}/{tag}")
    labels = {origin: printable(" ".join(words)) for origin, words in tagged.items()}
    write = textgrid.with_tags if kind == "textgrid" else elan.with_tags
    return write(transcript.source.document, labels)


def _origins(cut: Cut) -> list[Any]:
    """Returns the interval or annotation that each word came from."""
    origin = cut.turn.origin
    if not isinstance(origin, Joined):
        return [origin] * len(cut.words)
    return [origin.origins[bisect_right(origin.starts, start) - 1] for start, _ in cut.offsets()]
