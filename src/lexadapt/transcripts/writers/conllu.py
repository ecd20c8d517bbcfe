"""Tagged turns as CoNLL-U. What came as CoNLL-U goes back with only our columns changed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.conllu import NAMES, UPOS, Block, Columns
from lexadapt.corpus.layer_names import DISFLUENCY, HEAD, LEMMA, SENTENCES
from lexadapt.corpus.tags import NO_TAG, hardly_meet
from lexadapt.text.characters import one_line, printable
from lexadapt.text.languages import declared_code
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.copies import OUR_MARK
from lexadapt.transcripts.tokens import Token, spelt_by
from lexadapt.transcripts.turn import RawTurn

_NO_PLACE_FOR_TAGS = ("ID", "FORM", "HEAD", "DEPS")
_OF_A_TURN = {SENTENCES, DISFLUENCY}
_DETAILS = ("Confidence=", "Category=")
_EMPTY = ["_"] * (len(NAMES) - 3)  # all but ID, FORM and MISC
_BLANK, _NOT_IN_MISC = re.compile(r"\s"), re.compile(r"[\s|]")


class _Sentence(NamedTuple):
    """A turn, or the part of it that the model takes for one sentence."""

    tokens: list[Token]
    first: int  # its first word, in the turn
    notes: list[list[str]]  # for MISC, of all the turn's words
    start: float | None
    end: float | None
    suffix: str = ""  # to the turn's number


def _sentences(annotated: Annotated) -> Iterator[_Sentence]:
    cut, starts = annotated.cut, annotated.layers.get(SENTENCES, [])
    times, cues = cut.times(), cut.cue_times()
    notes = list(map(_notes, times, cut.replacements(), cut.languages()))
    if sum(starts) < 2:
        yield _Sentence(cut.tokens, 0, notes, cut.turn.start, cut.turn.end)
        return
    groups: dict[int, list[Token]] = {}
    first = word = 0
    for token in cut.tokens:
        first = word if starts[word] else first
        groups.setdefault(first, []).append(token)
        word += len(token.words)
    for number, (first, after) in enumerate(pairwise([*groups, word]), 1):
        # Without the words' times, those of their cues are the nearest that is known.
        timed = list(filter(None, times[first:after]))
        start, end = (timed[0][0], timed[-1][1]) if timed else (cues[first][0], cues[after - 1][1])
        yield _Sentence(groups[first], first, notes, start, end, f"-{number}")


def _notes(span: tuple[float, float] | None, replacement: str, language: str) -> list[str]:
    notes = [f"Lang={declared_code(language) or 'und'}"] if language else []
    notes += [f"Replacement={_NOT_IN_MISC.sub('_', replacement)}"] if replacement else []
    if span:
        notes += [f"AlignBegin={round(1000 * span[0])}", f"AlignEnd={round(1000 * span[1])}"]
    return notes


def _put_layers(
    row: list[str], columns: Columns, layers: Mapping[str, list[Any]], word: int, first: int
) -> None:
    """A layer that CoNLL-U has no column for goes in MISC."""
    for name, values in layers.items():
        value = values[word] - first if name == HEAD and values[word] else values[word]
        if (position := columns.find(name.upper())) is not None:
            row[position] = one_line(str(value)) if name == LEMMA else _BLANK.sub("_", str(value))
        elif name != SENTENCES and (misc := columns.find("MISC")) is not None:
            key = f"{name.capitalize()}="
            others = [x for x in row[misc].split("|") if x != "_" and not x.startswith(key)]
            row[misc] = "|".join([key + _NOT_IN_MISC.sub("_", value), *others])


class ConlluWriter:
    """`documents` names each file; without it, no `newdoc` is written or kept."""

    header = ""

    def __init__(
        self, column: int, is_given: bool, known: Iterable[str], documents: Mapping[str, str] | None
    ) -> None:
        self._column, self._is_given, self._documents = column, is_given, documents
        self._document: tuple[str, str | None] | None = None
        self._is_marked = False
        self._spelt = {tag: _BLANK.sub("_", printable(tag)) for tag in (*known, NO_TAG)}
        self._replaced: set[str] = set()  # the input's tags, in a column that nobody chose
        if column <= len(NAMES):
            self._position(Columns())

    def __call__(self, turns: Sequence[Annotated]) -> str:
        text = "".join([self._sentence(turn) + "\n" for turn in turns])
        if len(self._replaced) > 3 and hardly_meet(self._replaced, self._spelt):
            raise LexadaptError(
                "the model's tags would replace those of another tagset. Name the column for them "
                f"with --tag-column: another to keep both, or {self._column} to replace them"
            )
        return text

    def ending(self) -> str:
        return ""

    def _sentence(self, turn: Annotated) -> str:
        if block := turn.cut.turn.block:
            return printable("".join(self._filled(block, turn)))
        text = "\n".join(
            "".join([*self._comments(turn, sentence), *self._words(turn, sentence)])
            for sentence in _sentences(turn)
        )
        return unicodedata.normalize("NFC", text)

    def _position(self, columns: Columns, width: int = len(NAMES)) -> int:
        """Returns where the tags go: a model's column is found by its name, a user's by number."""
        position = self._column - 1 if self._is_given else columns.find(NAMES[self._column - 1])
        if position is None or position >= width:
            name = self._column if self._is_given else NAMES[self._column - 1]
            raise LexadaptError(f"there is no column {name} to put the tags in: see --tag-column")
        taken = columns.names[position] if position < len(columns.names) else ""
        if taken in _NO_PLACE_FOR_TAGS:
            raise LexadaptError(f"column {position + 1} is {taken}, which cannot hold a tag")
        return position

    def _tag(self, tag: str) -> str:
        return self._spelt.get(tag) or _BLANK.sub("_", tag)

    def _filled(self, block: Block, turn: Annotated) -> Iterator[str]:
        if block.words:
            position = self._position(block.columns, min(map(len, block.words)))
            if not self._is_given and self._documents is not None:
                self._replaced |= {row[position] for row in block.words} - {NO_TAG}
            for word, (row, tag) in enumerate(zip(block.words, turn.tags, strict=True)):
                _put_layers(row, block.columns, turn.layers, word, first=0)
                row[position] = self._tag(tag)
        if turn.categories:
            if (misc := block.columns.find("MISC")) is None:
                raise LexadaptError("there is no column MISC to put the details in")
            for word, row in enumerate(block.words):
                others = [x for x in row[misc].split("|") if not x.startswith(_DETAILS)]
                row[misc] = "|".join([_details(turn, word), *(x for x in others if x != "_")])
        for row in block.rows:
            if self._documents is not None or not row[0].startswith("# newdoc"):
                yield "\t".join(row) + "\n"

    def _comments(self, annotated: Annotated, sentence: _Sentence) -> Iterator[str]:
        turn = annotated.cut.turn
        if self._documents is not None and (turn.file, turn.recording) != self._document:
            self._document = turn.file, turn.recording
            if name := self._name(turn):
                yield f"# newdoc id = {name}\n"
        yield f"# sent_id = {annotated.number}{sentence.suffix}\n"
        if not self._is_marked:
            self._is_marked = True
            yield f"# {OUR_MARK}\n"
        if annotated.layers.keys() & _OF_A_TURN:
            yield f"# turn = {annotated.number}\n"
        if turn.codes:
            yield f"# codes = {one_line(' '.join(turn.codes))}\n"
        if turn.speaker and (speaker := one_line(turn.speaker)):
            yield f"# speaker = {speaker}\n"
        for key, time in (("start", sentence.start), ("end", sentence.end)):
            if time is not None:
                yield f"# {key} = {time:.6f}".rstrip("0").rstrip(".") + "\n"
        # UD's validator wants the text to spell the words, so it cannot hold the marks.
        yield f"# text = {(spoken := one_line(spelt_by(sentence.tokens)))}\n"
        if not sentence.first and (original := one_line(turn.text)) != spoken:
            yield f"# text_orig = {original}\n"

    def _name(self, turn: RawTurn) -> str:
        file = self._documents[turn.file] if self._documents else None
        return one_line("/".join(filter(None, [file, turn.recording])))

    def _words(self, turn: Annotated, sentence: _Sentence) -> Iterator[str]:
        columns, word = Columns(), sentence.first
        position = UPOS - 1 if self._column == UPOS else self._position(columns)
        for surface, words, is_spaced, _ in sentence.tokens:
            misc = "|".join([*sentence.notes[word], *([] if is_spaced else ["SpaceAfter=No"])])
            if len(words) > 1:
                numbers = f"{word - sentence.first + 1}-{word - sentence.first + len(words)}"
                yield "\t".join([numbers, surface, *_EMPTY, misc or "_"]) + "\n"
                misc = ""
            for form in words:
                notes = f"{_details(turn, word)}|{misc}".rstrip("|") if turn.categories else misc
                row = [str(word - sentence.first + 1), form, *_EMPTY, notes or "_"]
                if turn.layers:
                    _put_layers(row, columns, turn.layers, word, sentence.first)
                row[position] = self._tag(turn.tags[word])
                yield "\t".join(row) + "\n"
                word += 1


def _details(turn: Annotated, word: int) -> str:
    return f"Category={turn.categories[word]}|Confidence={turn.words.confidences[word]:.3f}"
