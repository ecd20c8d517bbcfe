"""A word a row, for a spreadsheet or pandas: as TSV, or as a workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice, repeat
from typing import Any

from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.io.spreadsheets import as_text, text_cell
from lexadapt.text.characters import one_line, printable
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.corrections.tagged_output import TSV_COLUMNS

_ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the headings


class TableWriter:
    def __init__(self, details: bool, layers: Iterable[str]) -> None:
        self._details, self._layers = details, list(layers)
        self._numbers_words = bool(self._layers)
        self.names = [*TSV_COLUMNS, *(["category", "confidence"] if details else []), *self._layers]
        if self._numbers_words:
            self.names += ["id", "sentence"]
        if DISFLUENCY in self._layers:
            self.names += ["replacement", "codes"]

    def rows(self, annotated: Annotated) -> Iterator[tuple[Any, ...]]:
        cut, turn, count = annotated.cut, annotated.cut.turn, len(annotated.tags)
        word_times = [span or (None, None) for span in cut.times()]
        columns: list[Iterable[Any]] = [
            repeat(x, count) for x in (turn.file, annotated.number, turn.speaker)
        ]
        columns += [*zip(*cut.cue_times(), strict=True), cut.words, annotated.tags]
        columns += zip(*word_times, strict=True)
        if self._details:
            columns += [annotated.categories, (round(x, 3) for x in annotated.words.confidences)]
        columns += [annotated.layers[name] for name in self._layers]
        if self._numbers_words:
            is_start = annotated.layers.get(SENTENCES) or [at == 0 for at in range(count)]
            columns += [range(1, count + 1), accumulate(map(int, is_start))]
        if DISFLUENCY in self._layers:
            columns += [cut.replacements(), repeat(" ".join(turn.codes), count)]
        return zip(*columns, strict=True)

    @property
    def header(self) -> str:
        return "\t".join(map(_cell, self.names)) + "\n"

    def __call__(self, turns: Sequence[Annotated]) -> str:
        rows = chain.from_iterable(map(self.rows, turns))
        return "".join(["\t".join(map(_cell, row)) + "\n" for row in rows])

    def ending(self) -> str:
        return ""

    def workbook(self, turns: Iterable[Annotated]) -> bytes:
        from openpyxl import Workbook

        book, rows = Workbook(write_only=True), chain.from_iterable(map(self.rows, turns))
        while (first := list(islice(rows, 1))) or not book.worksheets:
            sheet = book.create_sheet(f"tagged {len(book.worksheets) + 1}")
            sheet.freeze_panes = "A2"
            for row in chain([self.names], first, islice(rows, _ROWS_PER_SHEET - 1)):
                sheet.append([text_cell(sheet, x) if isinstance(x, str) else x for x in row])
        book.save(content := io.BytesIO())
        return content.getvalue()


@lru_cache(maxsize=1 << 14, typed=True)
def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    cell = as_text(one_line(printable(value)))
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell
