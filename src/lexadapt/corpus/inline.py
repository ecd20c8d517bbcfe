"""The compact format of the sample study: a sentence a line, as `word/TAG word/TAG`."""

from collections.abc import Iterator
from pathlib import Path

from lexadapt.corpus.rows import Break, Comment, Lines, Row, Word
from lexadapt.corpus.settings import Layout


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    for number, line in lines:
        if line.lstrip().startswith("# "):
            yield Comment(line.strip())
            continue
        for item in line.split():
            form, slash, tag = item.rpartition("/")
            yield Word(number, form, tag) if slash else Word(number, item, "")
        yield Break()
