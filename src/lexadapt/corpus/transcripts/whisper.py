"""The JSON of OpenAI's Whisper, whisper.cpp and WhisperX."""

import json
import logging
import re
from collections.abc import Iterator
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe, line_error, read_whole
from lexadapt.corpus.transcripts.turn import Source, TimedWord, Turn, seconds

logger = logging.getLogger(__name__)


def read(source: Source) -> Iterator[Turn]:
    for number, segment in enumerate(_segments(source), 1):
        try:
            turn = _turn(source, number, segment)
        except (KeyError, TypeError, AttributeError, UnicodeError) as error:
            cause = f"segment {number} is not as Whisper writes one, with its `text`"
            raise LexadaptError(f"{describe(source.path)}: {cause}") from error
        if turn.text:
            yield turn


def _segments(source: Source) -> list[Any]:
    name, content = describe(source.path), read_whole(source.stream, source.path)
    # whisper.cpp cuts characters in two, mostly among the tokens, which we do not read.
    errors = "replace" if b'"transcription"' in content else "strict"
    try:
        document = json.loads(
            content.decode(source.encoding, errors).lstrip("\ufeff"), strict=False
        )
    except (UnicodeError, LookupError) as error:
        cause = f"not {source.encoding} text. Name its encoding with --encoding"
        raise LexadaptError(f"{name}: {cause}") from error
    except json.JSONDecodeError as error:
        raise line_error(source.path, error.lineno, f"not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise LexadaptError(f"{name}: not valid JSON (too deep or too long)") from error
    if isinstance(document, dict):
        document = document.get("segments", document.get("transcription"))
    if not isinstance(document, list):
        raise LexadaptError(
            f"{name}: JSON, but not Whisper's: it has no `segments` or `transcription`"
        )
    return document


def _turn(source: Source, number: int, segment: dict[str, Any]) -> Turn:
    def times(item: dict[str, Any]) -> list[float | None]:
        offsets = item.get("offsets")  # in milliseconds
        given = (
            [offsets["from"], offsets["to"]] if offsets else [item.get("start"), item.get("end")]
        )
        scale = 1000 if offsets else 1
        return [None if t is None else seconds(str(t), source.path, number) / scale for t in given]

    text, speaker = segment["text"].strip(), segment.get("speaker")
    if re.search("[\ud800-\udfff]", f"{text}{speaker}"):
        raise ValueError("the JSON spells half a character")
    if "\ufffd" in text:
        logger.warning("%s: segment %d holds a broken character", describe(source.path), number)
    timed = []
    for word in segment.get("words") or segment.get("tokens") or ():
        if isinstance(word, dict):
            start, end = times(word)
            if start is not None and end is not None:
                piece: Any = word.get("word", word.get("text", ""))
                timed.append(TimedWord(piece.strip(), start, end))
    start, end = times(segment)
    name = None if speaker is None else str(speaker)
    return Turn(str(source.path), number, text, name, start, end, tuple(timed))
