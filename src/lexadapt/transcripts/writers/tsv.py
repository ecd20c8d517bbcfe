"""A word a row, for a spreadsheet or pandas."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from lexadapt.core.characters import one_line, printable
from lexadapt.core.spreadsheets import as_text
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.readers.tagged import TSV_HEADER


def header(details: bool, layers: Iterable[str]) -> str:
    names = [*(["category", "confidence"] if details else []), *map(_cell, layers)]
    return "\t".join([TSV_HEADER, *names]) + "\n"


def lines(turns: Sequence[Annotated]) -> str:
    return "".join([line for turn in turns for line in _rows(turn)])


def _rows(annotated: Annotated) -> Iterator[str]:
    cut, turn = annotated.cut, annotated.cut.turn
    cells = _cell(turn.file), str(annotated.number), _cell(turn.speaker or "")
    shared = "\t".join([*cells, _time(turn.start), _time(turn.end)])
    for at, (word, tag, span) in enumerate(
        zip(cut.words, annotated.tags, cut.times(), strict=True)
    ):
        row = f"{shared}\t{_cell(word)}\t{_cell(tag)}\t"
        row += f"{span[0]}\t{span[1]}" if span else "\t"
        if annotated.categories:
            row += f"\t{annotated.categories[at]}\t{annotated.confidences[at]:.3f}"
        for values in annotated.layers.values():
            row += "\t" + _cell(str(values[at]))
        yield row + "\n"


def _time(seconds: float | None) -> str:
    return "" if seconds is None else str(seconds)


@lru_cache(maxsize=1 << 14)
def _cell(text: str) -> str:
    cell = as_text(one_line(printable(text)))
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell
