"""Whisper's JSON, as OpenAI's tool and API, whisper.cpp, WhisperX and Transformers write it."""

import json
import logging
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import describe, line_error, read_whole
from lexadapt.transcripts.joining import PAUSE_S, locate_pieces
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import RawTurn, Source, TimedWord

logger = logging.getLogger(__name__)

Item = dict[str, Any]  # a segment or a word

_LISTS_OF_SEGMENTS = ("segments", "transcription", "chunks")
_MALFORMED = (KeyError, TypeError, AttributeError, ValueError)


def read(source: Source) -> Iterator[RawTurn]:
    document, place = _parse(source), "it"
    try:
        segments, is_uncut = _segments(document, source)
        header = document.get("result", document) if isinstance(document, dict) else None
        if isinstance(header, dict) and isinstance(header.get("language"), str):
            source.languages = [header["language"]]
        for number, segment in enumerate(_whole_words(segments, source), 1):
            place = f"segment {number}"
            yield from (t for t in _turns(source, number, segment, is_uncut) if t.text)
    except _MALFORMED as error:
        cause = f"{place} is not as Whisper writes it, with a `text` and times in numbers"
        raise LexadaptError(f"{describe(source.path)}: {cause}") from error


def _parse(source: Source) -> Any:
    content = read_whole(source.stream, source.path)
    # whisper.cpp cuts characters in two. Any other file must decode.
    text = decode_whole(content, source.path, source.encoding, errors="replace")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise line_error(source.path, error.lineno, f"not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        cause = "not valid JSON (too deep or too long)"
        raise LexadaptError(f"{describe(source.path)}: {cause}") from error
    if "\ufffd" in text and not (isinstance(document, dict) and "transcription" in document):
        decode_whole(content, source.path, source.encoding)
    return document


def _segments(document: Any, source: Source) -> tuple[list[Item], bool]:
    """Returns the segments, and whether they are the whole text as one, which pauses should cut."""
    if isinstance(document, list):
        return document, False
    if isinstance(document, dict):
        for key in _LISTS_OF_SEGMENTS:
            if isinstance(document.get(key), list):
                return _with_words(document[key], document.get("words") or []), False
        if isinstance(document.get("text"), str):
            return [document], True
    raise LexadaptError(
        f"{describe(source.path)}: JSON, but not Whisper's: it has no `segments`, `chunks`, "
        "`transcription` or `text`"
    )


def _with_words(segments: list[Item], words: list[Item]) -> list[Item]:
    """OpenAI's API lists the words beside the segments. Each joins the one that it lies in."""
    if not words or any("words" in segment for segment in segments):
        return segments
    middles = [(word["start"] + word["end"]) / 2 for word in words]
    edges = [0, *(bisect_left(middles, segment["start"]) for segment in segments[1:]), len(words)]
    return [s | {"words": words[a:b]} for s, (a, b) in zip(segments, pairwise(edges), strict=False)]


def _whole_words(segments: list[Item], source: Source) -> list[Item]:
    """Where each segment is a word, one with no space before it is the rest of the last."""
    texts = [segment["text"] for segment in segments]
    is_spaced = 2 * sum(text.startswith(" ") for text in texts) >= len(texts)
    if not is_spaced or any(" " in s["text"].strip() or s.get("words") for s in segments):
        return segments
    words: list[Item] = []
    for segment, text in zip(segments, texts, strict=True):
        start, end = _times(segment, source, len(words) + 1)
        if words and not text.startswith(" "):
            words[-1] |= {"text": words[-1]["text"] + text, "end": end}
        else:
            words.append({"text": text, "start": start, "end": end, "speaker": _speaker(segment)})
    return words


def _times(item: Item, source: Source, number: int) -> list[float | None]:
    if offsets := item.get("offsets"):
        return [seconds(str(offsets[key]), source.path, number) / 1000 for key in ("from", "to")]
    start, end = item.get("timestamp") or (item.get("start"), item.get("end"))
    return [
        None if time is None else seconds(str(time), source.path, number) for time in (start, end)
    ]


def _speaker(item: Item) -> str | None:
    return None if item.get("speaker") is None else str(item["speaker"])


def _turns(source: Source, number: int, segment: Item, is_uncut: bool) -> list[RawTurn]:
    text, speaker = segment["text"].strip(), _speaker(segment)
    timed, speakers = [], {}
    for word in segment.get("words") or segment.get("tokens") or ():
        start, end = _times(word, source, number) if isinstance(word, dict) else (None, None)
        if start is not None and end is not None:
            timed.append(TimedWord(word.get("word", word.get("text", "")).strip(), start, end))
            speakers[timed[-1]] = speaker or _speaker(word)
    check_characters(text, speaker, *speakers.values())
    if "\ufffd" in text:
        logger.warning("%s: segment %d holds a broken character", describe(source.path), number)
    start, end = _times(segment, source, number)
    turn = RawTurn(str(source.path), number, text, speaker, start, end, tuple(timed))
    if is_uncut or (not speaker and any(speakers.values())):
        return _cut_between_words(turn, speakers.__getitem__, at_pauses=is_uncut)
    return [turn]


def check_characters(*texts: str | None) -> None:
    if any(re.search("[\ud800-\udfff]", text or "") for text in texts):
        raise ValueError("JSON can spell half a character, which cannot be written")


def _cut_between_words(
    turn: RawTurn, speaker_of: Callable[[TimedWord], str | None], at_pauses: bool
) -> list[RawTurn]:
    """Cuts a turn where the speaker changes, and perhaps at each pause."""
    groups: list[tuple[int, str | None, list[TimedWord]]] = []  # where each starts in the text
    for (at, _), word in locate_pieces(turn):
        if not groups:
            groups.append((0, speaker_of(word), []))
        else:
            _, speaker, words = groups[-1]
            has_paused = at_pauses and word.start - words[-1].end > PAUSE_S
            is_new = has_paused or speaker_of(word) not in (None, speaker)
            if is_new and turn.text[at - 1].isspace():
                groups.append((at, speaker_of(word) or speaker, []))
        groups[-1][2].append(word)
    ends = [*(start for start, _, _ in groups[1:]), len(turn.text)]
    return [
        RawTurn(
            turn.file,
            turn.line,
            turn.text[start:end].strip(),
            speaker,
            words[0].start,
            words[-1].end,
            tuple(words),
        )
        for (start, speaker, words), end in zip(groups, ends, strict=False)
    ] or [turn]
