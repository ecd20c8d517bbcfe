"""A turn a line, as JSON."""

import json
import unicodedata
from collections.abc import Sequence
from typing import Any

from lexadapt.core.characters import json_safe
from lexadapt.transcripts.annotate import Annotated


def lines(turns: Sequence[Annotated]) -> str:
    text = "".join([json.dumps(_record(t), ensure_ascii=False) + "\n" for t in turns if t.tags])
    return json_safe(text)


def _record(annotated: Annotated) -> dict[str, Any]:
    cut, turn = annotated.cut, annotated.cut.turn
    record: dict[str, Any] = {
        "file": turn.file,
        "speaker": turn.speaker,
        "start": turn.start,
        "end": turn.end,
        "text": unicodedata.normalize("NFC", turn.text),
        "words": cut.words,
        "tags": annotated.tags,
        **annotated.layers,
    }
    if turn.recording:
        record["recording"] = turn.recording
    if turn.timed:
        record["times"] = cut.times()
    if annotated.categories:
        record["categories"] = annotated.categories
        record["confidences"] = [round(value, 3) for value in annotated.confidences]
    return record
