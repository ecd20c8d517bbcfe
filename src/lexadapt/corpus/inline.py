"""A sentence a line, as `word/TAG word/TAG`."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from lexadapt.core.errors import shown
from lexadapt.corpus.rows import Break, Comment, Row, WordRow, structure
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Lines, describe

logger = logging.getLogger(__name__)

_ITEM = re.compile(r".+/[^/]*[^/\d][^/]*")  # 12/03 is a date
_MOST_TITLES = 3


def is_inline(line: str) -> bool:
    items = line.split()
    return 2 * sum(bool(_ITEM.fullmatch(item[-99:])) for item in items) > len(items)


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    titles = 0  # they are possible until the first tagged line
    for number, line in lines:
        if not (text := line.strip()):
            continue
        if mark := structure(text):
            yield mark
        elif text.startswith("#") and "/" not in text.split()[0]:
            yield Comment(text)
        elif titles < _MOST_TITLES and not any(_ITEM.fullmatch(i[-99:]) for i in text.split()):
            logger.warning("%s: %s has no tags, so counts as a title", describe(path), shown(text))
            titles += 1
        else:
            titles = _MOST_TITLES
            for item in text.split():
                form, slash, tag = item.rpartition("/")
                yield WordRow(number, form, tag) if slash else WordRow(number, item, "")
            yield Break()
