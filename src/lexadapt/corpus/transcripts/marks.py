"""Noises and events, which are no words, and marks that are one word whatever they hold."""

import re
from collections.abc import Iterable

from lexadapt.corpus.settings import Marks


class Marker:
    def __init__(self, marks: Marks | None, words: Iterable[str] = ()) -> None:
        """`words` are a corpus's own: those that are marks stay words."""
        self._own = frozenset(words)
        self._pattern = self._kept = None
        if marks:
            events = "|".join(re.escape(event).replace(r"\ ", r"\s+") for event in marks.events)
            patterns = [
                *marks.keep,
                *marks.drop,
                *([rf"\(\s*(?i:{events})\s*\)"] if events else []),
            ]
            self._pattern, self._kept = _any_of(patterns), _any_of(marks.keep)

    def split(self, text: str) -> list[tuple[tuple[int, int], bool]] | None:
        """The spans of speech and of kept marks, and which are marks. None if it has no mark."""
        if not (self._pattern and self._kept and self._pattern.search(text)):
            return None
        parts, at = [], 0
        for found in self._pattern.finditer(text):
            if found[0]:
                parts.append(((at, found.start()), False))
                if self._kept.match(text, found.start()) or found[0].lower() in self._own:
                    parts.append((found.span(), True))
                at = found.end()
        return [*parts, ((at, len(text)), False)]


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)")
