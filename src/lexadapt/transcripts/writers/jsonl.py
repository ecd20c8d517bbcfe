"""A turn a line, as JSON."""

import json
import unicodedata
from collections.abc import Sequence
from typing import Any

from lexadapt.text.characters import json_safe
from lexadapt.transcripts.annotate import Annotated


class JsonlWriter:
    header = ""

    def __call__(self, turns: Sequence[Annotated]) -> str:
        lines = [
            json.dumps(_record(turn), ensure_ascii=False) + "\n" for turn in turns if turn.tags
        ]
        return json_safe("".join(lines))

    def ending(self) -> str:
        return ""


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
        "tokens": cut.token_of_each_word(),
    }
    if turn.recording:
        record["recording"] = turn.recording
    if turn.timed:
        record["times"] = cut.times()
    if len(set(cues := cut.cue_times())) > 1:
        record["cues"] = cues
    if any(replacements := cut.replacements()):
        record["replacement"] = [word or None for word in replacements]
    if any(languages := cut.languages()):
        record["foreign"] = [language or None for language in languages]
    if turn.codes:
        record["codes"] = turn.codes
    if annotated.categories:
        record["categories"] = annotated.categories
        record["confidences"] = [round(value, 3) for value in annotated.words.confidences]
    return record
