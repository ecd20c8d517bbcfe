"""CoNLL-U as a transcript: its words are cut already, and its lines are kept to be given back."""

import re
from collections.abc import Iterator
from itertools import chain

from lexadapt.corpus.conllu import Block, Columns, is_comment, opens_sentence
from lexadapt.transcripts.turn import RawTurn, Source

_KNOWN = re.compile(r"#\s*(newdoc id|text|text_orig|speaker|speaker_id|start|end)\s*=\s*(.*)")
_SECONDS = re.compile(r"[0-9]{1,12}(\.[0-9]+)?")


def read(source: Source) -> Iterator[RawTurn]:
    block, first = Block([], [], Columns()), 1
    recording = None
    for number, line in chain(source.lines(), [(0, "")]):
        columns, text = block.columns, line.strip()
        is_remark = is_comment(line, columns)
        row = [text] if is_remark or not text else columns.split(line, source.path, number)
        opening = text if is_remark or not text else columns.number(row)
        if block.rows and (not text or (block.words and opens_sentence(opening))):
            turn = _turn(source, first, block, recording)
            recording = turn.recording
            yield turn
            block = Block([], [], columns)
        if not text:
            continue
        first = first if block.rows else number
        block.rows.append(row)
        if is_remark and not block.words:
            block = block._replace(columns=columns.after(text, source.path, number))
        elif not is_remark and columns.is_word(row):
            block.words.append(row)


def _turn(source: Source, line: int, block: Block, recording: str | None) -> RawTurn:
    comments = (_KNOWN.match(row[0]) for row in block.rows if row[0].startswith("#"))
    known = {found[1]: found[2] for found in comments if found}
    start, end = (
        float(known[key]) if _SECONDS.fullmatch(known.get(key, "")) else None
        for key in ("start", "end")
    )
    text, speaker = (
        known.get("text_orig") or known.get("text") or " ".join(block.forms()),
        known.get("speaker") or known.get("speaker_id"),
    )
    recording = known.get("newdoc id", recording)
    return RawTurn(
        str(source.path),
        line,
        text,
        speaker,
        start,
        end,
        (),
        recording,
        block=block,
        is_utterance=True,
    )
