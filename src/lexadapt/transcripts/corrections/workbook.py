"""A workbook of tagged words, as `select` writes it or as people make it."""

import datetime
import difflib
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from lexadapt.core.errors import shown
from lexadapt.corpus import table
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.rows import Cells, Contraction, Row, WordRow
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import NO_TAG, hardly_meet
from lexadapt.io.files import Origin, describe, line_error, open_bytes
from lexadapt.io.workbooks import read_sheets
from lexadapt.transcripts.corrections import tables
from lexadapt.transcripts.corrections.edits import DONE

logger = logging.getLogger(__name__)

_Passage = tuple[object, ...]

WORD_SHEET, TAG_SHEET, CHECK_SHEET = "words", "tags", "check set"
_WAS_A_DATE = "#VALUE!"


def parse(stream: IO[bytes], path: Path, layout: Layout) -> Iterator[tuple[Origin, list[Row]]]:
    """The sheets that have headings for words and tags; failing those, the first."""
    sheets = _sheets(stream, path)
    listed = sheets.pop(TAG_SHEET, []) if len(sheets) > 1 else []
    allowed = {cells[0] for _, cells in listed if cells} - {""}
    headed = [
        name for name, rows in sheets.items() if any(table.is_header(c) for _, c in rows[:20])
    ]
    read: dict[_Passage, tuple[str, list[str]]] = {}
    for name in headed or list(sheets)[:1]:
        place = f"{describe(path)}, sheet {shown(name)}"
        rows = list(tables.words(place, sheets[name], layout))
        _check_tags(place, [row for row in rows if isinstance(row, WordRow)], allowed)
        yield place, _without_copies(place, name, rows, read)


def _without_copies(
    place: Origin, sheet: str, rows: list[Row], read: dict[_Passage, tuple[str, list[str]]]
) -> list[Row]:
    """Leaves out what a sheet has from an earlier one, if it is mostly a copy. `read` grows.

    A passage is a turn or, where the rows name none, the whole sheet.
    """
    turns: dict[tuple[str, str], list[WordRow]] = defaultdict(list)
    for word in (row for row in rows if isinstance(row, WordRow)):
        turns[word.sentence, word.recording].append(word)
    passages = {(turn, *(word.form for word in words)): words for turn, words in turns.items()}
    copies = [passage for passage in passages if passage in read]
    copied_lines = set()
    for passage in copies if 2 * len(copies) > len(passages) else ():
        original, tags = read[passage]
        for word, tag in zip(passages[passage], tags, strict=True):
            if word.tag != tag:
                cause = f"it is a copy of the sheet {shown(original)}, with other tags. Delete one"
                raise line_error(place, word.line, cause)
            copied_lines.add(word.line)
    for passage, words in passages.items():
        read.setdefault(passage, (sheet, [word.tag for word in words]))
    if copied_lines:
        logger.info("%s: %d words are a copy, and count once", place, len(copied_lines))
    kept: list[Row] = []
    for row in rows:
        if not (isinstance(row, WordRow) and row.line in copied_lines):
            kept.append(row)
        elif kept and isinstance(kept[-1], Contraction):
            kept.pop()
    return kept


def calls_set_aside(path: Path) -> list[list[str]]:
    """Returns the rows in which a check set lists its calls; none for any other workbook."""
    with open_bytes(path) as stream:
        return [cells for _, cells in _sheets(stream, path).get(CHECK_SHEET, [])[1:] if any(cells)]


def _check_tags(place: Origin, words: list[WordRow], allowed: set[str]) -> None:
    used = {word.tag for word in words} - {"", NO_TAG}
    if not allowed or hardly_meet(used - {"PUNCT"}, allowed):  # the user has another tagset
        return
    for word in words:
        if word.tag in used - allowed:
            close = difflib.get_close_matches(word.tag.upper()[:99], allowed, 1)
            hint = "".join(f"Did you mean {shown(tag)}? " for tag in close)
            cause = f"{shown(word.tag)} is not on the sheet {TAG_SHEET!r}. {hint}"
            raise line_error(place, word.line, f"{cause}If it is a new tag, add it there")


def _sheets(stream: IO[bytes], path: Path) -> dict[str, list[Cells]]:
    return {name: list(_rows(rows)) for name, rows in read_sheets(stream, path).items()}


def _rows(values: Iterable[tuple[object, ...]]) -> Iterator[Cells]:
    marks: set[int] = set()  # the columns in which a tick box or a date may stand
    for number, row in enumerate(values, 1):
        if number == 1:
            marks = {at for at, value in enumerate(row) if value in (DONE, SENTENCES)}
        yield number, _texts(row, marks)


def _texts(row: tuple[object, ...], marks: set[int]) -> list[str]:
    """A word that the spreadsheet turned into a date or a truth value is lost, and marked so."""
    return [
        _WAS_A_DATE
        if isinstance(value, datetime.date | bool) and column not in marks
        else str("" if value is None else value).strip()
        for column, value in enumerate(row)
    ]
