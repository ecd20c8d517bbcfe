"""Lines of delimited text, as cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexadapt.core.limits import LONGEST_LINE
from lexadapt.corpus.rows import Cells
from lexadapt.io.files import Lines, line_error

EXCEL_HINT = re.compile(r'"?sep=([^"\0])"?')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_QUOTED_CELL = re.compile(r'(?<![^\t;,])"(?:[^"\t]|""){2,}"(?![^\t;,])')
_SPACED = re.compile(r'"(?:[^"]|""){1,999}"(?!\S)|\S+')

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def delimiter_of(lines: Sequence[str]) -> str | None:
    """Returns the one that most lines hold outside quotes, or None if under half of them do."""
    bare = [_QUOTED_CELL.sub("", line[:10_000]) for line in lines if line.strip()]
    counts = {delimiter: sum(delimiter in line for line in bare) for delimiter in "\t;,"}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(bare) else None


def split(path: Path, lines: Lines, delimiter: str, first: int = 1) -> Iterator[Cells]:
    """`lines` are consecutive, from the number `first`."""
    if delimiter in " \t":
        # Tagging tools leave a lone " unquoted, which a CSV reader would join to the next rows.
        for number, line in lines:
            cells = line.split("\t") if delimiter == "\t" else _SPACED.findall(line)
            yield number, [_unquote(cell.strip()) for cell in cells]
        return
    text = (line.strip() + "\n" for _, line in lines)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = first
    try:
        for cells in reader:
            yield start, [cell.strip() for cell in cells]
            start = first + reader.line_num
    except csv.Error as error:
        raise line_error(path, start, f"a quoted cell is malformed ({error})") from error


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell) if cell[:1] == '"' else None
    return quoted[1].replace('""', '"').strip() if quoted else cell
