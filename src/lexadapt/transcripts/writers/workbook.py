"""Turns to annotate, as a workbook with a word a row. `corpus.workbook` reads it back."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from lexadapt.core.characters import printable
from lexadapt.core.files import line_error
from lexadapt.core.limits import LONGEST_WORD
from lexadapt.core.outputs import create
from lexadapt.core.words import is_punctuation
from lexadapt.corpus.order import ORDER
from lexadapt.corpus.tags import ANY_MARK, NO_TAG
from lexadapt.corpus.workbook import TAG_SHEET
from lexadapt.transcripts.annotate import Annotated

_WIDTHS = {"turn": 7, "file": 24, "speaker": 14, "start": 9, "word": 20, "tag": 10, "part of": 9}
_WORD, _TAG = 4, 5
_DOUBTFUL, _ROOM_FOR_NEW_TAGS = 0.9, 50
_YELLOW, _RULE = PatternFill("solid", fgColor="FFF2A8"), Border(top=Side("thin"))


def write_workbook(
    turns: Sequence[Annotated], tags: Sequence[str], marks: Mapping[str, str], path: Path
) -> None:
    """`marks` gives the tag of each punctuation mark, for words that have none yet."""
    rows = [list(_rows(turn, marks)) for turn in turns]
    guessed = any(turn.confidences for turn in turns)
    widths = _WIDTHS | ({"confidence": 11, "check": 7} if guessed else {}) | {ORDER: 7}
    book = Workbook(write_only=True)
    sheet, listed = book.create_sheet("words"), book.create_sheet(TAG_SHEET)
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEFGHIJ", widths.values(), strict=False):
        sheet.column_dimensions[letter].width = width
    sheet.append([_cell(sheet, name, font=Font(bold=True)) for name in widths])
    order = count(1)
    for rows_of_turn in rows:
        for position, row in enumerate(rows_of_turn):
            style = {} if position else {"border": _RULE}
            cells = [_cell(sheet, value, **style) for value in (*row, next(order))]
            if guessed and row[-1]:
                cells[_WORD].fill = cells[_TAG].fill = _YELLOW
            sheet.append(cells)
    for tag in tags:
        listed.append([_cell(listed, tag)])
    sheet.data_validations.append(_drop_down(len(tags), sum(map(len, rows))))
    book.save(content := io.BytesIO())
    with create(path) as stream:
        stream.write(content.getvalue())


def _rows(annotated: Annotated, marks: Mapping[str, str]) -> Iterator[list[Any]]:
    cut, turn = annotated.cut, annotated.cut.turn
    wholes = [t.surface if len(t.words) > 1 else None for t in cut.tokens for _ in t.words]
    for at, (word, tag, span) in enumerate(
        zip(cut.words, annotated.tags, cut.times(), strict=True)
    ):
        if len(word) > LONGEST_WORD:
            cause = f"a word passes the limit of {LONGEST_WORD:,} characters"
            raise line_error(Path(turn.file), turn.line, cause)
        if tag == NO_TAG and is_punctuation(word):
            tag = marks.get(word, marks[ANY_MARK])
        row = [annotated.number, turn.file, turn.speaker, span[0] if span else turn.start, word]
        row += ["" if tag == NO_TAG else tag, wholes[at] if wholes else None]
        if annotated.confidences:
            confidence = annotated.confidences[at]
            row += [round(confidence, 2), "?" if confidence < _DOUBTFUL else None]
        yield row


def _cell(sheet: Any, value: Any, **style: Any) -> Any:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.value = re.sub("[\ufffe\uffff]", "\ufffd", printable(value)) or None
        # openpyxl takes `=euh` for a formula, and a spreadsheet would once the cell is edited.
        cell.data_type, cell.number_format = "s", "@"
    else:
        cell.value = value
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


def _drop_down(tags: int, words: int) -> DataValidation:
    return DataValidation(
        type="list",
        formula1=f"{TAG_SHEET}!$A$1:$A${tags + _ROOM_FOR_NEW_TAGS}",
        sqref=f"F2:F{max(words, 1) + 1}",
        showErrorMessage=True,
        errorStyle="warning",
        error=f"This tag is not on the sheet '{TAG_SHEET}'.",
    )
