"""`lexadapt tag`: from transcripts to one output, or to a folder of them, in flat memory."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import STDIN
from lexadapt.core.folders import from_each, short_names
from lexadapt.core.outputs import STDOUT, create, staged
from lexadapt.corpus.settings import Marks
from lexadapt.models.bundle import Bundle
from lexadapt.models.workers import Workers
from lexadapt.transcripts.annotate import Annotated, batches, request_of, with_tags
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.destination import TIERED, Destination
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Idleness
from lexadapt.transcripts.writers import jsonl, tiers, tsv
from lexadapt.transcripts.writers.conllu import ConlluWriter
from lexadapt.transcripts.writers.vrt import VrtWriter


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

    def write(self, destination: Destination) -> None:
        with self._workers:
            self._write_all(destination)

    def _write_all(self, destination: Destination) -> None:
        files, kind = self._inputs.files, destination.kind
        if not destination.is_folder:
            digest = self._write(files, kind, destination.path)
            destination.remember(digest, destination.path, files[0] if len(files) == 1 else None)
            return
        targets = destination.targets(files)
        with staged(destination.path) as stage:  # none is in place until all are whole

            def write_one(file: Path) -> list[str]:
                return [
                    self._write([file], kind, stage / targets[file].relative_to(destination.path))
                ]

            digests = list(from_each(files, write_one))
        for file, digest in zip(files, digests, strict=True):
            destination.remember(digest, targets[file], file)

    def _write(self, files: Sequence[Path], kind: str, output: Path) -> str:
        """Returns the checksum of what it wrote."""
        digest = hashlib.sha256()
        try:
            with create(output) as stream:
                for piece in self._pieces(files, kind):
                    stream.write(piece)
                    digest.update(piece)
                    if output == STDOUT:
                        stream.flush()
        except (LexadaptError, OSError, MemoryError) as error:
            if output == STDOUT and self._has_begun:
                error.add_note("The output is incomplete")
            raise
        return digest.hexdigest()

    def _pieces(self, files: Sequence[Path], kind: str) -> Iterator[bytes]:
        if kind in TIERED:
            if len(files) != 1:
                raise LexadaptError(f"--to {kind} gives a file for each: name a folder with -o")
            yield tiers.with_words(files[0], self._inputs, self._cutter, self._model, kind)
            return
        write, layers = self._writer(files, kind), self._model.predictor.layers
        header = tsv.header(self._details, layers) if kind == "tsv" else ""
        header = write.header if isinstance(write, VrtWriter) else header
        must_wait = Idleness() if STDIN in files else lambda: False
        read = batches(self._numbered(files), lambda pair: len(pair[1].words), must_wait)
        for batch, tagged in self._workers.tag(
            read, partial(request_of, model=self._model), must_wait
        ):
            yield (header + write(with_tags(batch, tagged, self._model, self._details))).encode()
            header = ""
        if isinstance(write, VrtWriter):
            yield write.ending().encode()

    def _numbered(self, files: Sequence[Path]) -> Iterator[tuple[int, Cut]]:
        for number, cut in enumerate(self._inputs.cuts(self._cutter, files), 1):
            self._has_begun = True
            yield number, cut

    def _writer(self, files: Sequence[Path], kind: str) -> Callable[[Sequence[Annotated]], str]:
        if kind == "vrt":
            documents = {str(path): name for path, name in short_names(files).items()}
            return VrtWriter(self._model.predictor.layers, self._details, documents)
        if kind != "conllu":
            return jsonl.lines if kind == "jsonl" else tsv.lines
        names = {str(p): name for p, name in short_names(files).items()} if len(files) > 1 else {}
        column, tags = self._column or self._model.defaults.column, self._model.predictor.all_tags()
        return ConlluWriter(column, bool(self._column), tags, names)
