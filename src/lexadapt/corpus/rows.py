"""What every corpus format is parsed into, before rows are gathered into sentences."""

from collections.abc import Iterable
from typing import NamedTuple

Lines = Iterable[tuple[int, str]]


class Word(NamedTuple):
    line: int
    form: str
    tag: str
    sentence: str = ""
    dialog: str = ""


class Comment(NamedTuple):
    text: str


class Contraction(NamedTuple):
    """A surface form that stands for the next `length` words."""

    surface: str
    length: int


class Break:
    """The end of a sentence."""


Row = Word | Comment | Contraction | Break
