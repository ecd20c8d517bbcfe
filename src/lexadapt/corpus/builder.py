"""Gathers the rows of any format into sentences."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexadapt.core.errors import shown
from lexadapt.core.limits import LONGEST_WORD, MAX_SENTENCE_WORDS
from lexadapt.corpus.layer_names import FEATS, HEAD, SENTENCES
from lexadapt.corpus.rows import Break, Comment, Contraction, Row, WordRow
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import NO_TAG, SPREADSHEET_ERROR, tag_fault
from lexadapt.io.files import Origin, line_error, uncompressed_name
from lexadapt.text.characters import without_invisible
from lexadapt.text.words import clean, straighten

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s*id\s*=\s*(.*))?")
_SENT_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")
_TURN = re.compile(r"#\s*(speaker|turn)\s*=\s*(.*)")


def tidy(text: str) -> str:
    return " ".join(clean(without_invisible(text)).split())


@lru_cache(maxsize=1 << 16)
def tidy_word(form: str) -> str:
    return straighten(tidy(form))


def _layers(words: list[WordRow]) -> dict[str, list[Any]]:
    layers = {}
    for name in dict.fromkeys(name for word in words for name in word.layers):
        values: list[Any] = [_value(name, word.layers.get(name, "")) for word in words]
        if name == HEAD:  # one that names no word of the sentence is as good as missing
            values = list(map({str(head): head for head in range(len(words) + 1)}.get, values))
        if name != SENTENCES and values.count(None) < len(values):
            layers[name] = values
    return layers


def _spelling(words: list[WordRow], contractions: dict[int, Contraction]) -> list[list[str]]:
    """Returns each run of text between spaces as [text, *words]."""
    if not contractions and all(word.is_spaced for word in words):
        return []
    runs, at, was_spaced = [], 0, True
    while at < len(words):
        surface, length, is_spaced = contractions.get(at) or (
            words[at].form,
            1,
            words[at].is_spaced,
        )
        if was_spaced:
            runs.append([""])
        runs[-1][0] += tidy_word(surface)
        runs[-1] += [word.form for word in words[at : at + length]]
        at, was_spaced = at + max(length, 1), is_spaced
    return runs


@lru_cache(maxsize=1 << 16)
def _value(layer: str, cell: str) -> str | None:
    """Returns a cell's value in a layer. `_` is none, but among features it says "no features"."""
    value = tidy_word(cell)
    return None if not value or (value == NO_TAG and layer != FEATS) else value


class Builder:
    def __init__(self, path: Path, place: Origin, layout: Layout, met: set[str]) -> None:
        self.place, self.layout, self.met = place, layout, met
        stem = uncompressed_name(path).stem.encode(errors="replace").decode()
        self.file = self.document = tidy(stem)
        self.documents = self.sentences = 0
        self.sent_id = ""
        self.said_by: dict[str, str] = {}  # the sentence's comments `speaker` and `turn`
        self.tags: dict[str, str] = {}  # as typed, and tidied
        self.words: list[WordRow] = []
        self.pending: Contraction | None = None
        self.contractions: dict[int, Contraction] = {}  # by their first words

    def add(self, row: Row) -> Sentence | None:
        """Take a row; return the sentence that it closes, if any."""
        if isinstance(row, Contraction):
            self.pending = row
            return None
        if isinstance(row, Comment):
            return self._comment(row.text)
        if isinstance(row, Break) or (tag := self._tag(row)) in self.layout.boundary_tags:
            return self._close()
        last = self.words[-1] if self.words else row
        # Spreadsheets often name a sentence or dialog on its first row alone.
        sentence, dialog = row.sentence or last.sentence, row.dialog or last.dialog
        closed = self._close() if (sentence, dialog) != (last.sentence, last.dialog) else None
        form = tidy_word(row.form)
        self._append(row._replace(form=form, tag=tag, sentence=sentence, dialog=dialog))
        return closed

    def _comment(self, text: str) -> Sentence | None:
        newdoc, sent_id = _NEWDOC.match(text), _SENT_ID.match(text)
        closed = self._close() if newdoc or sent_id else None
        if newdoc:
            self.documents += 1
            self.document = tidy(newdoc[1] or f"{self.file}-{self.documents}")
        if sent_id:
            self.sent_id = tidy(sent_id[1])
        if said_by := _TURN.match(text):
            self.said_by[said_by[1]] = tidy(said_by[2])
        return closed

    def _tag(self, word: WordRow) -> str:
        if word.tag not in self.tags:
            if (tag := tidy(word.tag)) in ("", NO_TAG):
                cause = (
                    f"the word {shown(word.form)} has no tag" if word.form else "the word is empty"
                )
                raise line_error(self.place, word.line, cause)
            if fault := tag_fault(word.tag if "\t" in word.tag else tag):
                raise line_error(self.place, word.line, fault)
            self.tags[word.tag] = tag
            self.met.add(tag)
        return self.tags[word.tag]

    def _append(self, word: WordRow) -> None:
        if cause := self._fault(word.form):
            raise line_error(self.place, word.line, cause)
        if self.pending:
            self.contractions[len(self.words)] = self.pending
            self.pending = None
        self.words.append(word)

    def _fault(self, form: str) -> str | None:
        if not form:
            return "the word is empty"
        if len(form) > LONGEST_WORD:
            return f"the word passes the limit of {LONGEST_WORD:,} characters"
        if form[0] in "#E" and SPREADSHEET_ERROR.fullmatch(form):
            return "the spreadsheet took this word for a formula or a date. Type it again, as text"
        if len(self.words) == MAX_SENTENCE_WORDS:
            return (
                f"the sentence passes the limit of {MAX_SENTENCE_WORDS:,} words. "
                "Put a blank line between sentences"
            )
        return None

    def _close(self) -> Sentence | None:
        if not (words := self.words):
            return None
        self.sentences += 1
        drop = self.layout.drop_tags
        kept = [word.tag not in drop for word in words]
        sentence = Sentence(
            dialog=self._dialog(words[0]),
            name=self.sent_id or tidy(words[0].sentence) or str(self.sentences),
            forms=[word.form for word in words],
            tags=[word.tag for word in words],
            contractions=[
                [tidy_word(surface), *(word.form for word in words[start : start + length])]
                for start, (surface, length, _) in self.contractions.items()
            ],
            dropped=[[word.form, word.tag] for word in words if word.tag in drop],
            column=words[0].column,
            recording=words[0].recording,
            layers=_layers(words),
            is_turn=words[0].is_turn,
            turn=words[0].turn or self.said_by.get("turn") or self.said_by.get("speaker", ""),
            spelling=_spelling(words, self.contractions),
        )
        self.words, self.contractions, self.sent_id, self.said_by = [], {}, "", {}
        return sentence.only(kept) if any(kept) else None

    def _dialog(self, first: WordRow) -> str:
        match self.layout.dialogs:
            case "file":
                return self.file
            case "newdoc":
                return self.document
            case "column":
                if not first.dialog:
                    raise line_error(self.place, first.line, "the dialog column is empty")
                return tidy(first.dialog)
        found = re.fullmatch(self.layout.dialog_pattern, self.sent_id)
        if not found or not found[1]:
            cause = f"sent_id {shown(self.sent_id)} does not match {self.layout.dialog_pattern}"
            raise line_error(self.place, first.line, cause if self.sent_id else "no `# sent_id`")
        return found[1]
