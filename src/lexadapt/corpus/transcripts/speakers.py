"""`Speaker:` at the start of a turn. It is one only where it recurs, or opens every turn."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from lexadapt.corpus.transcripts.turn import Turn

T = TypeVar("T")

_PREFIX = re.compile(
    r"\s*(?:>>\s*|-\s+)?(?:\[(?P<bracketed>[^\[\]]{1,40})\]"
    r"|(?P<name>[^\W\d][\w.'’#-]{0,30}(?: [\w.'’#-]{1,20}){0,2}))"
    r"[ \u00a0\u202f]?:(?:\s+|$|(?<=\]:))"
)
_TURNS_PER_BLOCK = 2000


def blocks(items: Iterable[T], size: int, is_idle: Callable[[], bool]) -> Iterator[list[T]]:
    """One ends early when the next item would have to be waited for."""
    block: list[T] = []
    for item in items:
        block.append(item)
        if len(block) == size or is_idle():
            yield block
            block = []
    if block:
        yield block


def _name(found: re.Match[str] | None) -> str | None:
    if not found:
        return None
    name = found["bracketed"] or found["name"]
    # `he said:` is speech, however often it comes.
    words = name.split()
    is_phrase = (
        len(words) > 1 and words[-1].isalpha() and words[-1].islower() and len(words[-1]) > 1
    )
    return None if is_phrase and not found["bracketed"] else name


def with_speakers(turns: Iterable[Turn], is_idle: Callable[[], bool]) -> Iterator[Turn]:
    counts: Counter[str] = Counter()
    is_on_every_turn = True
    for block in blocks(turns, _TURNS_PER_BLOCK, is_idle):
        found = [_PREFIX.match(t.text) if ":" in t.text and not t.speaker else None for t in block]
        names = list(map(_name, found))
        counts.update(filter(None, names))
        is_on_every_turn &= all(names)
        for turn, prefix, name in zip(block, found, names, strict=True):
            if prefix and name and (is_on_every_turn or counts[name] > 1 or prefix["bracketed"]):
                yield turn._replace(speaker=name, text=turn.text[prefix.end() :])
            else:
                yield turn
