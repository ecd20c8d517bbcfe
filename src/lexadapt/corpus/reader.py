"""Tagged files of any format, as sentences that know their dialog."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from lexadapt.core.files import expand, line_error, read_lines, uncompressed_name
from lexadapt.core.words import MAX_SENTENCE_WORDS, clean
from lexadapt.corpus import columns, conllu, inline
from lexadapt.corpus.rows import Break, Comment, Contraction, Row, Word
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout

FORMATS = {"conllu": conllu.parse, "columns": columns.parse, "inline": inline.parse}

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s*id\s*=\s*(.*))?")
_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")


def read_corpus(paths: Iterable[Path], layout: Layout) -> list[Sentence]:
    return [sentence for path in expand(paths) for sentence in read_file(path, layout)]


def read_file(path: Path, layout: Layout) -> Iterator[Sentence]:
    lines = read_lines(path, layout.encoding)
    head = list(islice(lines, 200))
    name = _guess_format(path, head) if layout.format == "auto" else layout.format
    builder = _Builder(path, layout)
    for row in chain(FORMATS[name](path, chain(head, lines), layout), [Break()]):
        if sentence := builder.add(row):
            yield sentence


def _guess_format(path: Path, head: list[tuple[int, str]]) -> str:
    body = [line for _, line in head if line.strip() and not line.lstrip().startswith("#")]
    if uncompressed_name(path).suffix.lower() in conllu.SUFFIXES:
        return "conllu"
    if body and conllu.is_word_line(body[0]):
        return "conllu"
    return "inline" if body and all("/" in item for item in body[0].split()) else "columns"


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())


class _Builder:
    """Gathers rows into sentences."""

    def __init__(self, path: Path, layout: Layout) -> None:
        self.path, self.layout = path, layout
        self.file = self.document = _tidy(uncompressed_name(path).stem)
        self.documents = self.sentences = 0
        self.sent_id = ""
        self.words: list[Word] = []
        self.pending: Contraction | None = None
        self.contractions: list[tuple[int, Contraction]] = []

    def add(self, row: Row) -> Sentence | None:
        """Take a row; return the sentence that it closes, if any."""
        if isinstance(row, Contraction):
            self.pending = row
            return None
        if isinstance(row, Comment):
            return self._comment(row.text)
        if isinstance(row, Break) or row.tag in self.layout.boundary_tags:
            return self._close()
        last = self.words[-1] if self.words else row
        # Spreadsheets often name a sentence or dialog on its first row alone.
        row = row._replace(sentence=row.sentence or last.sentence, dialog=row.dialog or last.dialog)
        moved_on = (row.sentence, row.dialog) != (last.sentence, last.dialog)
        closed = self._close() if moved_on else None
        self._append(row)
        return closed

    def _comment(self, text: str) -> Sentence | None:
        newdoc, sent_id = _NEWDOC.match(text), _SENT_ID.match(text)
        closed = self._close() if newdoc or sent_id else None
        if newdoc:
            self.documents += 1
            self.document = _tidy(newdoc[1] or f"{self.file}-{self.documents}")
        if sent_id:
            self.sent_id = _tidy(sent_id[1])
        return closed

    def _append(self, word: Word) -> None:
        if not word.form:
            raise line_error(self.path, word.line, "the word is empty")
        if word.tag in ("", "_"):
            raise line_error(self.path, word.line, f"the word {word.form!r} has no tag")
        if len(self.words) == MAX_SENTENCE_WORDS:
            raise line_error(
                self.path,
                word.line,
                f"the sentence passes the limit of {MAX_SENTENCE_WORDS:,} words. "
                "Put a blank line between sentences",
            )
        if self.pending:
            self.contractions.append((len(self.words), self.pending))
            self.pending = None
        self.words.append(word)

    def _close(self) -> Sentence | None:
        if not (words := self.words):
            return None
        self.sentences += 1
        kept = [word for word in words if word.tag not in self.layout.drop_tags]
        sentence = Sentence(
            dialog=self._dialog(words[0]),
            name=self.sent_id or _tidy(words[0].sentence) or str(self.sentences),
            forms=[_tidy(word.form) for word in kept],
            tags=[_tidy(word.tag) for word in kept],
            contractions=[
                [_tidy(surface), *(_tidy(word.form) for word in words[start : start + length])]
                for start, (surface, length) in self.contractions
            ],
        )
        self.words, self.contractions, self.sent_id = [], [], ""
        return sentence if kept else None

    def _dialog(self, first: Word) -> str:
        match self.layout.dialogs:
            case "file":
                return self.file
            case "newdoc":
                return self.document
            case "column":
                if not first.dialog:
                    raise line_error(self.path, first.line, "the dialog column is empty")
                return _tidy(first.dialog)
        found = re.fullmatch(self.layout.dialog_pattern, self.sent_id)
        if not found or not found[1]:
            cause = f"sent_id {self.sent_id!r} does not match {self.layout.dialog_pattern}"
            raise line_error(self.path, first.line, cause if self.sent_id else "no `# sent_id`")
        return found[1]
