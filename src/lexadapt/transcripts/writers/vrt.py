"""The vertical format of CWB, TXM and Sketch Engine: a word a line, within XML elements."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from xml.sax.saxutils import escape

from lexadapt.core.characters import one_line
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.tags import NO_TAG
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.readers.tagged import VRT_HEADER
from lexadapt.transcripts.turn import Turn


class VrtWriter:
    """`documents` names each file."""

    def __init__(self, layers: Iterable[str], details: bool, documents: Mapping[str, str]) -> None:
        self._documents, self._ids = documents, set[str]()
        self._document: tuple[str, str | None] | None = None
        names = [name for name in layers if name != SENTENCES]
        names += ["word_start", "word_end", *(["category", "confidence"] if details else [])]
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
        yield _opening("u", speaker=turn.speaker, start=turn.start, end=turn.end, text=turn.text)
        yield "<s>"
        layers, starts = annotated.by_sentence(), annotated.layers.get(SENTENCES)
        for at, span in enumerate(cut.times()):
            if at and starts and starts[at]:
                yield from ("</s>", "<s>")
            cells = [cut.words[at], annotated.tags[at], *(own[at] for own in layers.values())]
            cells += span or (NO_TAG, NO_TAG)
            if annotated.categories:
                cells += [annotated.categories[at], f"{annotated.confidences[at]:.3f}"]
            yield "\t".join(escape(one_line(str(cell))) for cell in cells)
        yield from ("</s>", "</u>")

    def _new_id(self, turn: Turn) -> str:
        """CQPweb takes only letters of ASCII, digits and `_`, and each id once."""
        name = "_".join(filter(None, [self._documents[turn.file], turn.recording]))
        identifier = re.sub(r"[^A-Za-z0-9]", "_", name)
        while identifier in self._ids:
            identifier += f"_{len(self._ids)}"
        self._ids.add(identifier)
        return identifier


def _opening(element: str, **attributes: object) -> str:
    """An unknown value is empty, as CWB wants each attribute in every element."""
    texts = {
        key: "" if value is None else one_line(str(value)) for key, value in attributes.items()
    }
    quoted = {key: escape(text, {'"': "&quot;"}) for key, text in texts.items()}
    return f"<{element}" + "".join(f' {key}="{text}"' for key, text in quoted.items()) + ">"
