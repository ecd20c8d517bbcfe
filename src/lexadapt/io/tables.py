"""A command's table, as a TSV or a workbook."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import suffix_of
from lexadapt.io.outputs import check_output, create
from lexadapt.io.replacing import Guard, check_unchanged, remember_file
from lexadapt.io.spreadsheets import tsv_line
from lexadapt.io.workbooks import table_as_workbook


class TableOutput:
    """Is made before the work, so that an output that cannot be written is refused at once."""

    def __init__(
        self, path: Path, command: str, inputs: Iterable[Path | None], force: bool
    ) -> None:
        if suffix_of(path) in (".csv", ".xls", ".ods", ".json", ".jsonl"):
            raise LexadaptError(f"{path}: `{command}` writes a TSV, or a workbook (.xlsx)")
        check_output(path, inputs)
        check_unchanged(path, command, force)
        self._path, self._command, self._guard = path, command, Guard([path])

    def write(self, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        with create(self._path, self._guard.place_for) as stream:
            if suffix_of(self._path) == ".xlsx":
                stream.write(table_as_workbook(names, rows, self._command))
            else:
                stream.writelines(tsv_line(row).encode() for row in chain([names], rows))
        self._guard.report(self._path)
        remember_file(self._command, self._path)
