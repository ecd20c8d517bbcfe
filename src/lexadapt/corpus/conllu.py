"""CoNLL-U; CoNLL-U Plus, which declares its columns; and Orfeo, which adds some.

Lines are split here rather than by the `conllu` package, which accepts short lines, shifts the
columns when a form holds two spaces, and cannot give a line back unchanged.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.layer_names import DISFLUENCY, FEATS
from lexadapt.corpus.rows import Break, Comment, Contraction, Row, WordRow
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Lines, line_error

NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
UPOS, XPOS = 4, 5  # as users count columns
SUFFIXES = (".conllu", ".conllup", ".orfeo")

_NO_LAYERS = ("ID", "FORM", "DEPS", "MISC")
_ID = re.compile(r"_|[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_NO_SPACE = "SpaceAfter=No"
_UNHEARD = re.compile(r"(?:^|\|)(Gender|Number|Tense)\[(?:lex|ctxt|denom)\]=([^|]+)")
_DISFLUENCY = re.compile(r"(?:^|\|)Disfluency=([^|]+)")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=\s*(.*)")


class Columns(NamedTuple):
    names: tuple[str, ...] = NAMES

    def after(self, comment: str, path: Path, number: int) -> "Columns":
        """The columns that hold from this comment on."""
        if not (declared := _DECLARATION.match(comment)):
            return self
        names = tuple(declared[1].upper().rstrip(",;").split())
        if "FORM" not in names:
            raise line_error(path, number, "`global.columns` names no FORM")
        return Columns(names)

    def find(self, name: str) -> int | None:
        return self.names.index(name) if name in self.names else None

    def number(self, cells: list[str]) -> str:
        position = self.find("ID")
        return "_" if position is None else cells[position]

    def misc(self, cells: list[str]) -> str:
        position = self.find("MISC")
        return "" if position is None else cells[position]

    def is_word(self, cells: list[str]) -> bool:
        """False for multiword ranges and empty nodes."""
        return (number := self.number(cells)).isdigit() or number == "_"

    def split(self, line: str, path: Path, number: int) -> list[str]:
        cells = [cell.strip() for cell in line.split("\t")]
        while len(cells) > len(self.names) and not cells[-1]:
            cells.pop()
        if len(cells) < len(self.names):
            cause = f"{len(self.names)} tab-separated columns, but this line has {len(cells)}"
            raise line_error(path, number, f"CoNLL-U has {cause}")
        if not _ID.fullmatch(self.number(cells)):
            cause = f"{shown(self.number(cells))} is not a CoNLL-U word number"
            raise line_error(path, number, cause)
        if not cells[self.names.index("FORM")]:
            raise line_error(path, number, "the word is empty")
        return cells

    def position(self, column: int | str | None, default: str) -> int:
        """Returns the position, from 0, of a column given by its number from 1 or by its name."""
        if str(column).isdecimal() and int(str(column)):
            return int(str(column)) - 1
        if (found := self.find(str(column or default).upper())) is None:
            raise LexadaptError(
                f"CoNLL-U has no column {shown(column or default)}: give a number from 1, or one "
                f"of {' '.join(self.names)}"
            )
        return found

    def usual_number(self, position: int) -> int | None:
        """Where plain CoNLL-U has this column, from 1."""
        name = self.names[position] if position < len(self.names) else None
        return NAMES.index(name) + 1 if name in NAMES else None


class Block(NamedTuple):
    """The cells of each line. A comment is a line of one cell."""

    rows: list[list[str]]
    words: list[list[str]]  # those of `rows` that are words
    columns: Columns

    def forms(self) -> list[str]:
        position = self.columns.names.index("FORM")
        return [row[position] for row in self.words]


def is_conllu(line: str) -> bool:
    cells = line.split("\t")
    is_word = len(cells) >= len(NAMES) and _ID.fullmatch(cells[0].strip())
    return bool(is_word or _DECLARATION.match(line))


def is_comment(line: str, columns: Columns) -> bool:
    """Where the words come first, one of them may start with #."""
    return line.lstrip().startswith("#") and (columns.names[0] == "ID" or "\t" not in line.strip())


def opens_sentence(first_cell: str) -> bool:
    return bool(re.match(r"1$|1-|#\s*(sent_id|newdoc)\b", first_cell))


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    columns, positions = Columns(), None
    for number, line in lines:
        if not line.strip():
            yield Break()
            continue
        if is_comment(line, columns):
            if (declared := columns.after(line.strip(), path, number)) is not columns:
                columns, positions = declared, None
            yield Comment(line.strip())
            continue
        positions = positions or _positions(columns, layout)
        form, tag, dialog = positions
        if max(positions) >= len(cells := columns.split(line, path, number)):
            raise line_error(path, number, f"there is no column {max(positions) + 1}")
        if columns.is_word(cells):
            if columns.number(cells) == "1":  # a lost blank line must not join two sentences
                yield Break()
            name = cells[dialog] if layout.dialog_column else ""
            named = zip(columns.names, cells, strict=False)
            layers = {key.lower(): cell for key, cell in named if key not in _NO_LAYERS}
            misc, column = columns.misc(cells), columns.usual_number(tag)
            if layout.misc_features and FEATS in layers and "[" in misc:
                layers[FEATS] = with_features_of_misc(layers[FEATS], misc)
            if disfluency := _DISFLUENCY.search(misc):
                layers[DISFLUENCY] = disfluency[1]
            word = WordRow(number, cells[form], cells[tag], "", name, column, layers=layers)
            yield word._replace(is_spaced=False) if _NO_SPACE in misc else word
        elif "-" in columns.number(cells):
            first, last = map(int, columns.number(cells).split("-"))
            yield Contraction(cells[form], last - first + 1, _NO_SPACE not in columns.misc(cells))


def with_features_of_misc(features: str, misc: str) -> str:
    """The spoken French treebanks keep in MISC what is not heard, such as a noun's gender."""
    values = {name: value for name, value in _UNHEARD.findall(misc) if value != "Unknown"}
    values |= dict(item.partition("=")[::2] for item in features.split("|") if item != "_")
    return "|".join(f"{name}={values[name]}" for name in sorted(values, key=str.lower)) or "_"


def _positions(columns: Columns, layout: Layout) -> tuple[int, int, int]:
    tags = "XPOS" if "UPOS" not in columns.names and "XPOS" in columns.names else "UPOS"
    return (
        columns.position(layout.form_column, "FORM"),
        columns.position(layout.tag_column, tags),
        columns.position(layout.dialog_column, "FORM"),
    )


def sentence_lines(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Words and tags alone. The tags stand in the fourth column, where tools look for them."""
    dialog = None
    for number, sentence in enumerate(sentences, 1):
        if sentence.dialog != dialog:
            yield f"# newdoc id = {(dialog := sentence.dialog)}"
        yield f"# sent_id = {number}"
        yield f"# text = {' '.join(sentence.forms)}"
        for position, (form, tag) in enumerate(zip(sentence.forms, sentence.tags, strict=True), 1):
            yield f"{position}\t{form}\t_\t{tag}" + "\t_" * 6
        yield ""
