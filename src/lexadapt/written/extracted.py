"""Wikipedia as WikiExtractor writes it: plain text in `<doc>` elements, with some left-overs."""

import re
from collections.abc import Iterable, Iterator

_LEFT_OVERS = re.compile(r"</?[A-Za-z][^<>]{0,200}>|\b(?:formula|codice)_\d+")


def prose(lines: Iterable[str]) -> Iterator[str]:
    """Yields the text without articles' marks and titles. Lines outside a `<doc>` all pass."""
    position = None  # within an article
    for line in lines:
        if line.startswith("<doc id="):
            position = 0
        elif position is None:
            yield line
        elif line.startswith("</doc>"):
            position = None
        elif (position := position + 1) > 1:
            yield _LEFT_OVERS.sub(" ", line) if "<" in line or "_" in line else line
