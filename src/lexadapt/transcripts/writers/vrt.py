"""The vertical format of CWB, TXM and Sketch Engine: a word a line, within XML elements."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from xml.sax.saxutils import escape

from lexadapt.corpus.formats import VRT_HEADER
from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.corpus.tags import NO_TAG
from lexadapt.text.characters import one_line
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.turn import RawTurn

_LONGEST_VALUE = 4095  # bytes, in cwb-encode


class VrtWriter:
    """`documents` names each file."""

    def __init__(self, layers: Iterable[str], details: bool, documents: Mapping[str, str]) -> None:
        self._documents, self._ids = documents, set[str]()
        self._document: tuple[str, str | None] | None = None
        self._layers = [name for name in layers if name != SENTENCES]
        names = [*self._layers]
        names += ["word_start", "word_end", *(["category", "confidence"] if details else [])]
        names += ["token", "foreign"]
        self.header = f"{VRT_HEADER} {' '.join(names)} -->\n"

    def __call__(self, turns: Sequence[Annotated]) -> str:
        return "".join([f"{line}\n" for turn in turns if turn.tags for line in self._lines(turn)])

    def ending(self) -> str:
        return "</text>\n" if self._document else ""

    def _lines(self, annotated: Annotated) -> Iterator[str]:
        cut, turn = annotated.cut, annotated.cut.turn
        if (turn.file, turn.recording) != self._document:
            yield self.ending() + _opening("text", id=self._new_id(turn), file=turn.file)
            self._document = turn.file, turn.recording
        # A text that is too long for CWB is left to the words.
        text = turn.text if len(_escaped(turn.text).encode()) < _LONGEST_VALUE - 4 else None
        codes = {"codes": " ".join(turn.codes)} if DISFLUENCY in self._layers else {}
        yield _opening(
            "u", speaker=turn.speaker, start=turn.start, end=turn.end, text=text, **codes
        )
        yield "<s>"
        layers, starts = annotated.by_sentence(), annotated.layers.get(SENTENCES)
        tokens, languages = cut.token_of_each_word(), cut.languages()
        for at, span in enumerate(cut.times()):
            if at and starts and starts[at]:
                yield from ("</s>", "<s>")
            cells = [
                cut.words[at],
                annotated.tags[at],
                *(layers[name][at] for name in self._layers),
            ]
            cells += span or (NO_TAG, NO_TAG)
            if annotated.categories:
                cells += [annotated.categories[at], f"{annotated.words.confidences[at]:.3f}"]
            cells += [tokens[at], languages[at] or NO_TAG]
            yield "\t".join(_escaped(cell, {}) for cell in cells)
        yield from ("</s>", "</u>")

    def _new_id(self, turn: RawTurn) -> str:
        """CQPweb takes only letters of ASCII, digits and `_`, and each id once."""
        name = "_".join(filter(None, [self._documents[turn.file], turn.recording]))
        identifier = re.sub(r"[^A-Za-z0-9]", "_", name)
        while identifier in self._ids:
            identifier += f"_{len(self._ids)}"
        self._ids.add(identifier)
        return identifier


def _opening(element: str, **attributes: object) -> str:
    """An unknown value is empty, as CWB wants each attribute in every element."""
    pairs = (f' {key}="{_escaped(value)}"' for key, value in attributes.items())
    return f"<{element}{''.join(pairs)}>"


def _escaped(value: object, entities: Mapping[str, str] = {'"': "&quot;"}) -> str:
    """Returns the value as XML, cut to CWB's limit between two characters or entities."""
    text = escape(one_line("" if value is None else str(value)), dict(entities))
    if len(content := text.encode()) <= _LONGEST_VALUE:
        return text
    return re.sub(r"&\w*$", "", content[:_LONGEST_VALUE].decode(errors="ignore"))
