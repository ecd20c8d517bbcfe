"""A word a row, for a spreadsheet or pandas: as TSV, or as a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, repeat
from typing import Any

from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.io.spreadsheets import tsv_line
from lexadapt.io.workbooks import table_as_workbook
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.corrections.tagged_output import TSV_COLUMNS


class TableWriter:
    def __init__(self, details: bool, layers: Iterable[str]) -> None:
        self._details, self._layers = details, list(layers)
        self.names = [*TSV_COLUMNS, *(["category", "confidence"] if details else []), *self._layers]
        self.names += ["id", "sentence"]
        if DISFLUENCY in self._layers:
            self.names += ["replacement", "codes"]
        self.names += ["token", "foreign", "recording"]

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
        is_start = annotated.layers.get(SENTENCES) or [at == 0 for at in range(count)]
        columns += [range(1, count + 1), accumulate(map(int, is_start))]
        if DISFLUENCY in self._layers:
            columns += [cut.replacements(), repeat(" ".join(turn.codes), count)]
        columns += [cut.token_of_each_word(), cut.languages(), repeat(turn.recording, count)]
        return zip(*columns, strict=True)

    @property
    def header(self) -> str:
        return tsv_line(self.names)

    def __call__(self, turns: Sequence[Annotated]) -> str:
        rows = chain.from_iterable(map(self.rows, turns))
        return "".join(map(tsv_line, rows))

    def ending(self) -> str:
        return ""

    def workbook(self, turns: Iterable[Annotated]) -> bytes:
        return table_as_workbook(self.names, chain.from_iterable(map(self.rows, turns)), "tagged")
