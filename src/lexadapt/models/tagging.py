"""`lexadapt tag`: from transcripts to one output, or to a folder of them, in flat memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import STDIN, short_names
from lexadapt.core.outputs import STDOUT, check_output, create, staged
from lexadapt.corpus.settings import Marks
from lexadapt.corpus.transcripts.reader import Idleness, Options, warn_of_twins
from lexadapt.models.annotate import Annotated, annotate, batches
from lexadapt.models.bundle import Bundle
from lexadapt.models.cutting import Cut, Cutter
from lexadapt.models.speech import cut_files
from lexadapt.models.writers import jsonl, tiers, tsv
from lexadapt.models.writers.conllu import ConlluWriter


class Tagging:
    def __init__(
        self,
        model: Bundle,
        marks: Marks,
        options: Options,
        kind: str,
        details: bool,
        column: int | None,
    ) -> None:
        self._model, self._options, self._kind, self._details = model, options, kind, details
        self._column, self._cutter = column, Cutter(model.defaults.tokeniser, marks)
        self._has_begun = False

    def to_file(self, paths: Sequence[Path], output: Path) -> None:
        try:
            with create(output) as stream:
                for piece in self._pieces(paths):
                    stream.write(piece)
                    if output == STDOUT:
                        stream.flush()
        except (LexadaptError, OSError, MemoryError) as error:
            if output == STDOUT and self._has_begun:
                error.add_note("The output is incomplete")
            raise

    def to_folder(
        self, paths: Sequence[Path], folder: Path, suffix: str, inputs: Iterable[Path | None]
    ) -> None:
        """A file for each. None is in place until all are whole."""
        warn_of_twins(paths)
        names = {path: name + suffix for path, name in short_names(paths).items()}
        kept = {path.resolve() for path in inputs if path}
        for target in (folder / name for name in names.values() if (folder / name).exists()):
            check_output(target, kept & {target.resolve()})
        with staged(folder) as stage:
            for path, name in names.items():
                self.to_file([path], stage / name)

    def _pieces(self, paths: Sequence[Path]) -> Iterator[bytes]:
        if self._kind in ("textgrid", "elan"):
            if len(paths) > 1:
                raise LexadaptError(
                    f"--to {self._kind} gives a file for each: name a folder with -o"
                )
            yield tiers.with_tags(paths[0], self._options, self._cutter, self._model, self._kind)
            return
        write, header = self._writer(paths), tsv.header(self._details) * (self._kind == "tsv")
        must_wait = Idleness() if STDIN in paths else lambda: False
        for batch in batches(self._numbered(paths), lambda pair: len(pair[1].words), must_wait):
            yield (header + write(annotate(batch, self._model, self._details))).encode()
            header = ""

    def _numbered(self, paths: Sequence[Path]) -> Iterator[tuple[int, Cut]]:
        for number, cut in enumerate(cut_files(paths, self._options, self._cutter), 1):
            self._has_begun = True
            yield number, cut

    def _writer(self, paths: Sequence[Path]) -> Callable[[Sequence[Annotated]], str]:
        if self._kind != "conllu":
            return jsonl.lines if self._kind == "jsonl" else tsv.lines
        names = {str(p): name for p, name in short_names(paths).items()} if len(paths) > 1 else {}
        column, tags = self._column or self._model.defaults.column, self._model.predictor.all_tags()
        return ConlluWriter(column, bool(self._column), tags, names)
