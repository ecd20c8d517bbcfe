"""What every corpus format is parsed into, before rows are gathered into sentences."""

import re
from collections.abc import Mapping
from typing import NamedTuple

Cells = tuple[int, list[str]]  # with the number of their line


class WordRow(NamedTuple):
    line: int
    form: str
    tag: str
    sentence: str = ""
    dialog: str = ""
    column: int | None = None
    recording: str = ""
    layers: Mapping[str, str] = {}  # the row's other cells, by their headings
    is_turn: bool = False  # whether it stands in a whole turn, and not in one sentence
    turn: str = ""  # the same for all the words of one turn, where the file tells
    is_spaced: bool = True  # from the next word


class Comment(NamedTuple):
    text: str


class Contraction(NamedTuple):
    """A surface form that stands for the next `length` words."""

    surface: str
    length: int
    is_spaced: bool = True


class Break:
    """The end of a sentence."""


# How other corpora mark a document or a sentence: CoNLL-2003, CoNLL-2012, and vertical files.
_DOCUMENT = re.compile(r"-DOCSTART-(?!\w).*|#begin document.*|<(?:doc|text|file)(?:\s[^<>]*)?>")
_SENTENCE = re.compile(
    r"#end document|</?(?:s|p|u|sp|seg|turn|doc|text|file|corpus)(?:\s[^<>]*)?/?>"
)


def structure(line: str) -> Comment | Break | None:
    """What the line marks, if it is no word but such a mark."""
    if line[:1] not in '-#<"':
        return None
    if _DOCUMENT.fullmatch(line := line.strip("\t;, ").strip('"')):
        name = re.search(r"""\bid=["']+([^"']+)""", line)
        return Comment(f"# newdoc id = {name[1]}" if name else "# newdoc")
    if line == "<g/>":  # no space between two words
        return Comment("#")
    return Break() if _SENTENCE.fullmatch(line) else None


Row = WordRow | Comment | Contraction | Break
