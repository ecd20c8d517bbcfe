"""Untagged input, CoNLL-U or a turn a line, read as CoNLL-U sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import expand, line_error, read_lines, uncompressed_name
from lexadapt.core.words import MAX_SENTENCE_WORDS, clean
from lexadapt.corpus import conllu
from lexadapt.corpus.rows import Lines
from lexadapt.written.tokeniser import Tokeniser

_LOOKS_LIKE_CONLLU = re.compile(r"#\s*(sent_id|text)\s*=|(\d+([-.]\d+)?|_)(\t[^\t]*){4}")
_LINES_TO_GUESS_FROM = 200


class Turn(NamedTuple):
    """The cells of each line. A comment is a line of one cell."""

    rows: list[list[str]]

    def words(self) -> list[list[str]]:
        return [row for row in self.rows if len(row) > 1 and conllu.is_word(row)]

    def forms(self) -> list[str]:
        return [row[conllu.FORM] for row in self.words()]

    def __str__(self) -> str:
        return "\n".join(map("\t".join, self.rows)) + "\n\n"


def read_turns(
    paths: Sequence[Path], form: str, encoding: str, tokeniser: Tokeniser
) -> Iterator[Turn]:
    """`form` is conllu, text or auto."""
    files, numbers = expand(paths), count(1)
    for path in files:
        lines: Lines = read_lines(path, encoding)
        kind = form
        if form == "auto":
            kind, lines = _guess(path, iter(lines))
        if kind == "conllu":
            yield from _conllu_turns(path, lines)
            continue
        name = " ".join(clean(uncompressed_name(path).stem).split())
        opening = [[f"# newdoc id = {name}"]] if len(files) > 1 else []
        for number, line in lines:
            if rows := _tokenise(path, number, line, tokeniser):
                yield Turn([*opening, [f"# sent_id = {next(numbers)}"], *rows])
                opening = []


def _guess(path: Path, lines: Iterator[tuple[int, str]]) -> tuple[str, Lines]:
    suffix = uncompressed_name(path).suffix.lower()
    if suffix in conllu.SUFFIXES:
        return "conllu", lines
    if suffix in (".csv", ".tsv"):
        raise LexadaptError(
            f"{path}: a table, where CoNLL-U or a turn a line is expected. If it is one of those, "
            "say which with --format"
        )
    head = []
    for number, line in lines:
        head.append((number, line))
        if line.strip()[:1] not in ("", "#") or number == _LINES_TO_GUESS_FROM:
            break
    is_conllu = any(_LOOKS_LIKE_CONLLU.match(line.lstrip()) for _, line in head)
    return "conllu" if is_conllu else "text", chain(head, lines)


def _conllu_turns(path: Path, lines: Lines) -> Iterator[Turn]:
    rows: list[list[str]] = []
    words = 0
    for number, line in chain(lines, [(0, "")]):
        text = line.strip()
        if not text:
            if rows:
                yield Turn(rows)
            rows, words = [], 0
            continue
        row = [text] if text.startswith("#") else conllu.split_line(path, number, line)
        if words and (row[0] == "1" or conllu.opens_sentence(row[0])):  # a lost blank line
            yield Turn(rows)
            rows, words = [], 0
        rows.append(row)
        words += len(row) > 1 and conllu.is_word(row)
        _check_length(path, number, words)


def _tokenise(path: Path, number: int, line: str, tokeniser: Tokeniser) -> list[list[str]]:
    chunks = clean(line).split()
    _check_length(path, number, len(chunks))
    rows, text = [], []
    words = 0
    for tokens in filter(None, map(tokeniser.tokens, chunks)):
        text.append("".join(tokens))
        for position, token in enumerate(tokens, 1):
            spacing = "_" if position == len(tokens) else "SpaceAfter=No"
            parts = tokeniser.expand(token)
            if len(parts) > 1:
                rows.append(_row(f"{words + 1}-{words + len(parts)}", token, spacing))
                spacing = "_"
            for part in parts:
                words += 1
                rows.append(_row(str(words), part, spacing))
            _check_length(path, number, words)
    return [["# text = " + " ".join(text)], *rows] if rows else []


def _row(number: str, form: str, misc: str) -> list[str]:
    return [number, form, "_", "_", "_", "_", "_", "_", "_", misc]


def _check_length(path: Path, number: int, words: int) -> None:
    if words > MAX_SENTENCE_WORDS:
        cause = (
            f"the sentence passes the limit of {MAX_SENTENCE_WORDS:,} words: split it into turns"
        )
        raise line_error(path, number, cause)
