"""JSON lines, and the TSV and vertical files of `tag`: our own output is a transcript too."""

import html
import json
import re
from collections.abc import Iterator
from itertools import groupby

from lexadapt.core.files import line_error
from lexadapt.core.spreadsheets import from_text
from lexadapt.corpus import cells
from lexadapt.transcripts.readers.whisper import check_characters
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source, TimedWord, Turn

TSV_COLUMNS = ("file", "turn", "speaker", "start", "end", "word", "tag", "word_start", "word_end")
TSV_HEADER = "\t".join(TSV_COLUMNS)
VRT_HEADER = "<!-- #vrt positional-attributes: word pos"


def read_jsonl(source: Source) -> Iterator[Turn]:
    for number, line in source.lines():
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text = record["text"].strip()
            speaker, recording = (
                None if value is None else str(value)
                for value in (record.get("speaker"), record.get("recording", record.get("file")))
            )
            check_characters(text, speaker, recording)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise line_error(source.path, number, "expected a JSON object with a `text`") from error
        start, end = (_time(record.get(key), source, number) for key in ("start", "end"))
        yield Turn(str(source.path), number, text, speaker, start, end, (), recording)


def read_tsv(source: Source) -> Iterator[Turn]:
    """The file that each turn came from becomes its recording."""
    rows = (
        (number, dict(zip(TSV_COLUMNS, map(from_text, row), strict=False)))
        for number, row in cells.split(source.path, source.lines(), "\t")
        if len(row) > TSV_COLUMNS.index("word") and row[:2] != ["file", "turn"]
    )
    for (file, _), group in groupby(rows, lambda row: (row[1]["file"], row[1]["turn"])):
        words = list(group)
        number, first = words[0]
        timed = []
        for _, word in words:
            start, end = (
                _time(word.get(f"word_{key}"), source, number) for key in ("start", "end")
            )
            if start is not None and end is not None:
                timed.append(TimedWord(word["word"], start, end))
        start, end = (_time(first[key], source, number) for key in ("start", "end"))
        text, speaker = " ".join(word["word"] for _, word in words), first["speaker"] or None
        yield Turn(str(source.path), number, text, speaker, start, end, tuple(timed), file)


def read_vrt(source: Source) -> Iterator[Turn]:
    """Each `<u>` has its turn's text. Words that stand in none would be lost, so are refused."""
    recording, is_in_turn = None, False
    for number, line in source.lines():
        element = "".join(line.split()[:1])
        given = {key: html.unescape(value) for key, value in re.findall(r'(\w+)="([^"]*)"', line)}
        if element == "<text":
            recording = given.get("id")
        elif element == "<u" and "text" in given:
            start, end = (_time(given.get(key), source, number) for key in ("start", "end"))
            speaker, is_in_turn = given.get("speaker") or None, True
            yield Turn(str(source.path), number, given["text"], speaker, start, end, (), recording)
        elif element == "</u>":
            is_in_turn = False
        elif element and not element.startswith("<") and not is_in_turn:
            raise line_error(source.path, number, "only the vertical files of `tag` are read")


def _time(value: object, source: Source, number: int) -> float | None:
    return None if value in (None, "") else seconds(str(value), source.path, number)
