"""A recogniser's loops, in which it writes one phrase over and over."""

from lexadapt.core.errors import shown
from lexadapt.io.files import describe
from lexadapt.transcripts.cutting import Cut
from lexadapt.transcripts.turn import Source

_LONGEST_PHRASE, _FEWEST_TIMES, _FEWEST_WORDS = 40, 5, 15


class LoopFinder:
    """Is given a file's turns in order. A loop's words recur at one fixed distance."""

    def __init__(self, source: Source) -> None:
        self._source, self._note = source, ""
        self._recent: list[tuple[str, Cut]] = []
        self._count = self._period = self._repeated = 0
        self._last_seen: dict[tuple[str, str, str], int] = {}
        self._before = ("", "")
        self._opening = ""

    def add(self, cut: Cut) -> None:
        for word in filter(str.isalnum, map(str.lower, cut.words)):
            self._count += 1
            self._recent.append((word, cut))
            three_words, self._before = (*self._before, word), (self._before[1], word)
            period = self._count - self._last_seen.get(three_words, -_LONGEST_PHRASE)
            self._last_seen[three_words] = self._count
            if period != self._period or period > _LONGEST_PHRASE:
                self._period, self._repeated, self._opening, self._note = period, 2, "", ""
            self._repeated += 1
            if (words := self._repeated + period) >= max(_FEWEST_WORDS, _FEWEST_TIMES * period):
                self._report(words)
        if len(self._recent) > 20 * _LONGEST_PHRASE:  # so that memory stays flat
            del self._recent[: -10 * _LONGEST_PHRASE]
            earliest = self._count - _LONGEST_PHRASE
            self._last_seen = {key: at for key, at in self._last_seen.items() if at > earliest}

    def _report(self, words: int) -> None:
        """The note is written anew as the loop grows."""
        if not self._opening:
            loop = self._recent[-words:]
            turn, phrase = loop[0][1].turn, " ".join(word for word, _ in loop[: self._period])
            place = f"line {turn.line}" if turn.start is None else f"{turn.start:g} s"
            self._opening = (
                f"{describe(self._source.path)} has a loop from {place}: {shown(phrase)}"
            )
        self._source.notes.pop(self._note, None)
        self._note = f"{self._opening} comes {words // self._period} times, and is tagged"
        self._source.notes[self._note] = None
