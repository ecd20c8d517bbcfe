"""`lexadapt tag`: from transcripts to one output, or to a folder of them."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import batches
from lexadapt.io.files import STDIN, uncompressed_name
from lexadapt.io.folders import from_each, short_names
from lexadapt.io.outputs import STDOUT, create
from lexadapt.io.replacing import Guard
from lexadapt.models.bundle import Bundle
from lexadapt.models.workers import Workers
from lexadapt.tokeniser.settings import Marks
from lexadapt.transcripts.annotate import Annotated, to_annotate, with_cuts
from lexadapt.transcripts.chat import writer as chat
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.destination import ONE_FOR_EACH, Destination
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Idleness
from lexadapt.transcripts.writers import tiers
from lexadapt.transcripts.writers.conllu import ConlluWriter
from lexadapt.transcripts.writers.jsonl import JsonlWriter
from lexadapt.transcripts.writers.table import TableWriter
from lexadapt.transcripts.writers.vrt import VrtWriter

Writer = ConlluWriter | JsonlWriter | TableWriter | VrtWriter


class Tagging:
    def __init__(
        self,
        model: Bundle,
        marks: Marks,
        inputs: Inputs,
        details: bool,
        column: int | None,
        cores: int,
    ) -> None:
        self._model, self._inputs, self._details, self._column = model, inputs, details, column
        self._cutter = Cutter(model.defaults.tokeniser, marks)
        self._workers = Workers(model, details, cores)
        self._has_begun = False

    def write(self, destination: Destination, guard: Guard) -> None:
        """Writes the outputs. In a folder, each is kept as soon as it is whole."""
        files = self._inputs.files
        if len(files) > 1 or destination.is_folder:
            self._inputs.check_all()
        with self._workers:
            if destination.is_folder:
                targets = destination.targets(files)
                list(from_each(files, lambda f: [self._write([f], destination, targets[f], guard)]))
            else:
                self._write(files, destination, destination.path, guard)

    def _write(
        self, files: Sequence[Path], destination: Destination, output: Path, guard: Guard
    ) -> Path:
        digest = hashlib.sha256()
        try:
            with create(output, guard.place_for) as stream:
                for piece in self._pieces(files, destination.kind, output):
                    stream.write(piece)
                    digest.update(piece)
                    if output == STDOUT:
                        stream.flush()
        except (LexadaptError, OSError, MemoryError) as error:
            if output == STDOUT and self._has_begun:
                error.add_note("The output is incomplete")
            raise
        guard.report(output)
        destination.remember(digest.hexdigest(), output, files[0] if len(files) == 1 else None)
        return output

    def _pieces(self, files: Sequence[Path], kind: str, output: Path) -> Iterator[bytes]:
        if kind in ONE_FOR_EACH and len(files) != 1:
            raise LexadaptError(f"--to {kind} gives a file for each: name a folder with -o")
        if kind == "chat":
            name = uncompressed_name(files[0] if output == STDOUT else output).stem
            yield from chat.pieces(files[0], self._inputs, self._cutter, self._model, name)
        elif kind in ONE_FOR_EACH:
            yield from tiers.pieces(files[0], self._inputs, self._cutter, self._model, kind)
        elif kind == "xlsx":
            turns = (turn for batch in self._annotated(files) for turn in batch)
            yield TableWriter(self._details, self._model.predictor.layers).workbook(turns)
        else:
            write = self._writer(files, kind)
            for number, batch in enumerate(self._annotated(files)):
                yield (("" if number else write.header) + write(batch)).encode()
            yield write.ending().encode()

    def _annotated(self, files: Sequence[Path]) -> Iterator[list[Annotated]]:
        must_wait = Idleness() if STDIN in files else lambda: False
        read = batches(self._numbered(files), lambda pair: len(pair[1].words), must_wait)
        for batch, turns in self._workers.tag(read, to_annotate, must_wait):
            yield with_cuts(batch, turns, self._model, self._details)

    def _numbered(self, files: Sequence[Path]) -> Iterator[tuple[int, Cut]]:
        for number, cut in enumerate(self._inputs.cuts(self._cutter, files), 1):
            self._has_begun = True
            yield number, cut

    def _writer(self, files: Sequence[Path], kind: str) -> Writer:
        predictor = self._model.predictor
        names = {str(path): name for path, name in short_names(files).items()}
        if kind == "vrt":
            return VrtWriter(predictor.layers, self._details, names)
        if kind != "conllu":
            return (
                JsonlWriter() if kind == "jsonl" else TableWriter(self._details, predictor.layers)
            )
        column, documents = self._column or self._model.defaults.column, names if files[1:] else {}
        return ConlluWriter(column, bool(self._column), predictor.all_tags(), documents)
