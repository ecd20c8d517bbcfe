"""JSON lines, and the TSV and vertical files of `tag`: its output is a transcript too."""

import html
import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lexadapt.io.files import line_error
from lexadapt.transcripts.corrections.order import with_whole_turns
from lexadapt.transcripts.corrections.tagged_output import recording_of
from lexadapt.transcripts.readers.table import named_rows, time_in
from lexadapt.transcripts.readers.whisper import check_characters
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import RawTurn, Source, TimedWord


def read_jsonl(source: Source) -> Iterator[RawTurn]:
    for number, line in source.lines():
        if not line.strip():
            continue
        try:
            for record in _records(json.loads(line), number):
                yield _turn(record, source, number)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise line_error(source.path, number, "expected a JSON object with a `text`") from error


def _records(record: dict[str, Any], number: int) -> list[dict[str, Any]]:
    """In QMSum's copy of the AMI corpus, a line is a meeting. Braces hold events."""
    if "meeting_transcripts" not in record:
        return [record]
    return [
        {"speaker": turn["speaker"], "recording": number, "text": _spoken_in_ami(turn["content"])}
        for turn in record["meeting_transcripts"]
    ]


def _spoken_in_ami(text: str) -> str:
    """`T_V_` is a spelt word."""
    return re.sub(r"\{\w+\} ?|(?<=[A-Z])_", "", text)


def _turn(record: dict[str, Any], source: Source, number: int) -> RawTurn:
    text = record["text"].strip()
    origin = [record[key] for key in ("file", "recording") if record.get(key) is not None]
    speaker, recording = (
        None if value is None else str(value)
        for value in (record.get("speaker"), "/".join(map(str, origin)) if origin else None)
    )
    check_characters(text, speaker, recording)
    start, end = (_time(record.get(key), source, number) for key in ("start", "end"))
    return RawTurn(str(source.path), number, text, speaker, start, end, (), recording)


def read_word_table(source: Source) -> Iterator[RawTurn]:
    """The file that each turn came from becomes its recording."""
    rows = with_whole_turns(source.path, list(named_rows(source)))
    for _, group in groupby(rows, lambda row: (row[1].get("file"), row[1].get("turn"))):
        words = [(number, row) for number, row in group if row.get("word")]
        if not words:
            continue
        times = {
            key: [time_in(row.get(key), source, number) for number, row in words]
            for key in ("start", "end", "wordstart", "wordend")
        }
        (number, first), forms = words[0], [row["word"] for _, row in words]
        timed = zip(forms, times["wordstart"], times["wordend"], strict=True)
        yield RawTurn(
            str(source.path),
            number,
            " ".join(forms),
            first.get("speaker") or None,
            times["start"][0],
            max((end for end in times["end"] if end is not None), default=None),
            tuple(TimedWord(x, a, b) for x, a, b in timed if a is not None and b is not None),
            recording_of(first),
        )


def read_vrt(source: Source) -> Iterator[RawTurn]:
    """A `<u>` has its turn's text, unless that is too long. A word outside any is refused."""
    recording, turn, words = None, None, list[str]()
    for number, line in source.lines():
        element = next(iter(line.split()), "")
        given = {key: html.unescape(value) for key, value in re.findall(r'(\w+)="([^"]*)"', line)}
        if element == "<text":
            recording = given.get("id")
        elif element == "<u" and "text" in given:
            start, end = (_time(given.get(key), source, number) for key in ("start", "end"))
            speaker, words = given.get("speaker") or None, []
            turn = RawTurn(
                str(source.path), number, given["text"], speaker, start, end, (), recording
            )
        elif element == "</u>" and turn:
            yield turn._replace(text=turn.text or " ".join(words))
            turn = None
        elif element and not element.startswith("<"):
            if not turn:
                raise line_error(source.path, number, "only the vertical files of `tag` are read")
            words.append(html.unescape(line.split("\t")[0]))
    if turn:
        raise line_error(source.path, turn.line, "the file ends within this turn")


def _time(value: object, source: Source, number: int) -> float | None:
    return None if value in (None, "") else seconds(str(value), source.path, number)
