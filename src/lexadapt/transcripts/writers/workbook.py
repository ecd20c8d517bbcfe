"""Turns to annotate, as a workbook with a word a row. `corrections.workbook` reads it back."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from lexadapt.core.limits import LONGEST_WORD
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.tags import ANY_MARK, NO_TAG
from lexadapt.io.files import line_error
from lexadapt.io.outputs import create
from lexadapt.io.spreadsheets import text_cell
from lexadapt.io.workbooks import new_workbook
from lexadapt.text.words import is_punctuation
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.corrections.edits import AFTER, BEFORE, DONE, ORIGINAL
from lexadapt.transcripts.corrections.order import ORDER
from lexadapt.transcripts.corrections.workbook import CHECK_SHEET, TAG_SHEET, WORD_SHEET

_WIDTHS = {"turn": 7, "file": 24, "speaker": 14, "start": 9, "word": 20, "tag": 10, "part of": 9}
_WIDTHS |= {"confidence": 11, "check": 7, DONE: 7, BEFORE: 45, AFTER: 45, ORDER: 7, "feats": 40}
_USUAL_WIDTH, _DOUBTFUL, _ROOM_FOR_NEW_TAGS = 16, 0.9, 50
_YELLOW, _RULE = PatternFill("solid", fgColor="FFF2A8"), Border(top=Side("thin"))
_GREY, _BOLD = Font(color="666666"), Font(bold=True)

_INSTRUCTIONS = {
    "What to do": (
        "On the sheet 'words', give each word its tag, or correct the one that is there. Do the "
        "same in any column such as 'lemma'. A model's doubtful guesses are yellow. The columns "
        "'before' and 'after' show the neighbouring turns. New tags go on the sheet 'tags'."
    ),
    "To stop halfway": (
        "Rows with no tag are left out of training. If the tags came filled in, type x under "
        "'done' in any row of each turn that you have checked. Once one turn is marked, only the "
        "marked turns count."
    ),
    "To split a word": (
        "Insert a row below it. Leave the first part in the word's own row, type the next part in "
        "the new row, and tag both: gonna becomes gon and na. Leave the new row's other cells "
        "empty. To add a word that the transcript lacks, insert a row and change no other word."
    ),
    "To merge words": (
        "Type the whole of it in the first row, as the transcript spells it (parce que, or gonna), "
        "and delete the other rows."
    ),
    "What the model learns from that": (
        "It cuts a word as you cut it most often, so split or merge it wherever it stands."
    ),
    "To sort": (
        "Sort as you like: the column 'order' puts the rows back. First give each inserted row a "
        "number there, such as 12.5. Do not change the columns 'original' and 'part of'."
    ),
}
_ON_SENTENCES = {"Sentences": "Under 'sentences', an x marks the first word of each sentence."}
_ON_A_CHECK_SET = {
    "This is a check set": (
        "It holds speech to measure models on, with `lexadapt evaluate`. Do not train on it. "
        "Later rounds of `lexadapt select` leave them out, if they write to this folder or "
        "name it with --after."
    )
}


class Chosen(NamedTuple):
    turn: Annotated
    before: str  # what was said around it
    after: str


class ToFill(NamedTuple):
    """What the annotator fills in."""

    tags: Sequence[str]
    marks: Mapping[str, str]  # the tag of each punctuation mark, for words that have none yet
    layers: Sequence[str]


def write_workbook(
    chosen: Sequence[Chosen], columns: ToFill, set_aside: Sequence[Sequence[str]], path: Path
) -> None:
    """`set_aside` lists the calls of a check set."""
    notes = (_ON_A_CHECK_SET if set_aside else {}) | _INSTRUCTIONS
    with new_workbook(content := io.BytesIO()) as book:
        _write_notes(book, notes | (_ON_SENTENCES if SENTENCES in columns.layers else {}))
        _write_words(book, chosen, columns)
        _write_list(book, TAG_SHEET, [[tag] for tag in columns.tags])
        if set_aside:
            _write_list(
                book,
                CHECK_SHEET,
                [["file", "recording", "checksum", "from letter", "to letter"], *set_aside],
            )
    with create(path) as stream:
        stream.write(content.getvalue())


def _write_notes(book: Workbook, notes: Mapping[str, str]) -> None:
    sheet = book.create_sheet("read me")
    sheet.column_dimensions["A"].width = 100
    for title, text in notes.items():
        sheet.append([_cell(sheet, title, font=_BOLD)])
        wrapped = WriteOnlyCell(sheet, text)  # Excel shows a long cell in text format as ###
        wrapped.alignment = Alignment(wrap_text=True, vertical="top")
        sheet.append([wrapped])
        sheet.append([])


def _write_list(book: Workbook, name: str, rows: Sequence[Sequence[str]]) -> None:
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])


def _write_words(book: Workbook, chosen: Sequence[Chosen], columns: ToFill) -> None:
    turns = [list(_rows(each, columns)) for each in chosen]
    guessed = ["confidence", "check"] if any(each.turn.words.confidences for each in chosen) else []
    names = ["turn", "file", "speaker", "start", "word", "tag", *columns.layers, "part of"]
    names += [*guessed, DONE, BEFORE, AFTER, ORIGINAL, ORDER]
    sheet, order = book.create_sheet(WORD_SHEET), count(1)
    sheet.freeze_panes = "A2"
    for number, name in enumerate(names, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, _USUAL_WIDTH)
    sheet.append([_cell(sheet, name, font=_BOLD) for name in names])
    for rows in turns:
        for position, row in enumerate(rows):
            row[ORDER], style = next(order), {} if position else {"border": _RULE}
            cells = {name: _cell(sheet, row.get(name, ""), **style) for name in names}
            if row.get("check"):
                cells["word"].fill = cells["tag"].fill = _YELLOW
            cells[BEFORE].font = cells[AFTER].font = cells[ORIGINAL].font = _GREY
            sheet.append(list(cells.values()))
    sheet.data_validations.append(_drop_down(len(columns.tags), sum(map(len, turns))))


def _rows(chosen: Chosen, columns: ToFill) -> Iterator[dict[str, Any]]:
    annotated = chosen.turn
    cut, turn = annotated.cut, annotated.cut.turn
    wholes = [t.surface if len(t.words) > 1 else "" for t in cut.tokens for _ in t.words]
    for at, (word, tag, span) in enumerate(
        zip(cut.words, annotated.tags, cut.times(), strict=True)
    ):
        if len(word) > LONGEST_WORD:
            cause = f"a word passes the limit of {LONGEST_WORD:,} characters"
            raise line_error(Path(turn.file), turn.line, cause)
        if tag == NO_TAG and is_punctuation(word):
            tag = columns.marks.get(word, columns.marks[ANY_MARK])
        row: dict[str, Any] = {name: values[at] for name, values in annotated.layers.items()}
        row |= {
            "turn": annotated.number,
            "file": turn.origin,
            "speaker": turn.speaker,
            "start": span[0] if span else turn.start,
            "word": word,
            "tag": "" if tag == NO_TAG else tag,
            "part of": wholes[at] if wholes else "",
            SENTENCES: "x" if row.get(SENTENCES, at == 0) else "",
            ORIGINAL: word,
        }
        if not at:
            row |= {BEFORE: chosen.before, AFTER: chosen.after}
        if annotated.words.confidences:
            confidence = annotated.words.confidences[at]
            row |= {
                "confidence": round(confidence, 2),
                "check": "?" if confidence < _DOUBTFUL else "",
            }
        yield row


def _cell(sheet: Any, value: Any, **style: Any) -> Any:
    cell = text_cell(sheet, value) if isinstance(value, str) else WriteOnlyCell(sheet, value)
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
