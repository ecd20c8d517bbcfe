"""Speakers' names in text. A label is what recurs at the start of turns, or in headings above them.

A file labels its turns in one style, such as `Name: text`. So each line is tried in every style.
The file as a whole then decides which styles are labels. When in doubt, it is speech.
"""

import unicodedata
from collections import Counter, defaultdict
from enum import Enum
from typing import NamedTuple

import regex

from lexadapt.transcripts.stamps import MOST, TIME, Line
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source


class Evidence(Enum):
    """How much a style proves by itself."""

    CERTAIN = "whatever it holds is a label"
    TIMED = "speech does not look like this, so any name is a label"
    USUAL = "a name is a label if it recurs, or if the other turns have one"
    WEAK = "speech often looks like this, so it must open most turns, with names that recur"


class Style(NamedTuple):
    pattern: "regex.Pattern[str]"
    evidence: Evidence


def _style(pattern: str, evidence: Evidence) -> Style:
    name = r'(?P<name>[^\s:："«“][^:：\t]{0,79}?)'
    time = rf"(?P<time>{TIME})(?:\s*(?:-+>|[-–])\s*(?P<end>{TIME}))?"
    opening = r"(?:>>\s*|-\s+)?"
    return Style(regex.compile(opening + pattern.format(name=name, time=time)), evidence)


_IN_BRACKETS = r"(?:\[(?P<name>[^\[\]]{{1,60}})\]|[(<](?P<name>[^()<>]{{1,60}})[)>])"
_STYLES = (
    # [Ada]: text
    _style(r"\[(?P<name>[^\[\]]{{1,60}})\] ?:\s+", Evidence.CERTAIN),
    # [[SPEAKER_00]]text, or whisper.cpp's (speaker 0), whose JSON says just 0
    _style(
        r"(?:\[\[?(?P<name>(?i:speaker)[ _]?\d+)\]\]?|\(speaker (?P<name>[\d?]+)\)):?\s*",
        Evidence.CERTAIN,
    ),
    # Ada (00:03): text
    _style(r"{name}\s*[\[(]{time}[\])]\s*:\s*", Evidence.TIMED),
    # [Ada] 0:03, or with two spaces and no brackets
    _style(rf"(?:{_IN_BRACKETS}\s*|{{name}}(?:\s\s+|\t))[\[(]?{{time}}[\])]?$", Evidence.TIMED),
    # Ada: text, or with a tab
    _style(r"{name}\s*(?::\**(?:\s+|$)|：\s*)", Evidence.USUAL),
    _style(r"{name}\t\s*", Evidence.USUAL),
    # Ada 0:03
    _style(r"{name}\s+(?:[-–|·]\s+)?[\[(]?{time}(?:\s?[AP]M)?[\])]?$", Evidence.WEAK),
    # Ada [00:03] text
    _style(r"{name}\s+[\[(]{time}[\])]\s+", Evidence.WEAK),
    # (Ada) text
    _style(_IN_BRACKETS + r"(?:\s+|$)", Evidence.WEAK),
    # Ada - text, Ada> text, or Q. text
    _style(r"{name}(?:\s[-–—]\s|>\s|(?<=^\p{{Lu}})\.\s)\s*", Evidence.WEAK),
)
_LONGEST_NAME = 8  # words
_SPARSE, _OPENING_LINES = 0.1, 20


def _words_of(name: str) -> list[str]:
    return regex.sub(r"\(.*\)", "", name).split()


def looks_like_a_name(name: str) -> bool:
    """Tells whether a label is one word, or words with capitals, as in `Ana de Armas`."""
    words = _words_of(name)
    if not 0 < len(words) <= 4 or regex.search(r"[?!。，]|,$", name) or len("".join(words)) > 40:
        return False
    if len(words) == 1 or (len(words) == 2 and (words[1].isdigit() or len(words[1]) == 1)):
        return True  # also `speaker 1` and `speaker b`
    first, *inner, last = words
    particles_only = all(len(word) <= 3 for word in inner if word[0].islower())
    return particles_only and not (first[0].islower() or last[0].islower())


class Labels:
    """Takes the labels off a file's lines, a block at a time. What it has seen so far decides."""

    def __init__(self, source: Source, of_cues: bool = False, only_certain: bool = False) -> None:
        self._source, self._of_cues = source, of_cues
        self._styles = [s for s in _STYLES if s.evidence is Evidence.CERTAIN or not only_certain]
        self._events = {event.casefold() for event in source.events}
        self._names: dict[Style, Counter[str]] = defaultdict(Counter)
        self._opening_names: dict[Style, set[str]] = defaultdict(set)
        self._on_openers, self._headings = Counter[Style](), Counter[Style]()
        self._lines = self._openers = 0

    def take_off(self, lines: list[Line]) -> list[Line]:
        """Returns the lines with their `speaker`. A heading is left with no text."""
        candidates = list(map(self._candidates, lines))
        styles = self._styles_in_use()
        return [
            next((found[s] for s in styles if s in found and self._accepts(s, found[s])), line)
            for line, found in zip(lines, candidates, strict=True)
        ]

    def _candidates(self, line: Line) -> dict[Style, Line]:
        """Returns the line as each style would read it, and counts those readings."""
        turn, readings = line.turn, {}
        self._lines += 1 if turn.text else 0
        self._openers += 1 if line.opens else 0
        for style in self._styles if turn.text and not turn.speaker else ():
            found = style.pattern.match(turn.text)
            name = " ".join(found["name"].strip("* ").split()) if found else ""
            key = (name := unicodedata.normalize("NFC", name)).casefold()
            if found and name and len(_words_of(name)) <= _LONGEST_NAME and key not in self._events:
                labelled = turn._replace(speaker=name, text=turn.text[found.end() :])
                start, end = map(found.groupdict().get, ("time", "end"))
                if start and turn.start is None:
                    start, end = (
                        seconds(x, self._source.path, turn.line) if x else None
                        for x in (start, end)
                    )
                    labelled = labelled._replace(start=start, end=end)
                readings[style] = line._replace(turn=labelled)
                self._names[style][key] += 1
                self._opening_names[style].update([key] if self._lines <= _OPENING_LINES else [])
                self._on_openers[style] += 1 if line.opens else 0
                self._headings[style] += 0 if labelled.text else 1
        return readings

    def _styles_in_use(self) -> list[Style]:
        """Once a style labels most turns, what is in a weaker one is speech."""
        styles, is_settled = [], False
        for style in (style for style in self._styles if self._names[style]):
            names, share = self._names[style], self._share(style)
            if style.evidence is Evidence.WEAK:
                recurring = sum(count for count in names.values() if count > 1)
                is_cast = len(names) > 1 and 2 * recurring >= names.total()
                is_in_use = is_cast and share >= MOST and not is_settled
            else:  # labels may be far apart, but then they are there from the start of the file
                recurs_early = any(names[name] > 1 for name in self._opening_names[style])
                is_in_use = style.evidence is not Evidence.USUAL or share >= _SPARSE or recurs_early
            if is_in_use:
                styles.append(style)
                is_settled |= share >= MOST and max(names.values()) > 1
        return styles

    def _share(self, style: Style) -> float:
        """Returns the share of the turns that it opens, be they lines, pairs or paragraphs."""
        of_lines = (self._names[style].total() + self._headings[style]) / self._lines
        has_paragraphs = self._openers > 1 or self._of_cues
        return max(of_lines, self._on_openers[style] / self._openers if has_paragraphs else 0)

    def _accepts(self, style: Style, line: Line) -> bool:
        name, names, share = line.turn.speaker or "", self._names[style], self._share(style)
        is_name, recurs = looks_like_a_name(name), names[name.casefold()] > 1
        if style.evidence is Evidence.CERTAIN or (style.evidence is Evidence.TIMED and is_name):
            return True
        if style.evidence is Evidence.WEAK:
            return recurs or is_name
        if not is_name:  # `he said:` is speech however often it comes, unless that is the layout
            is_layout = share >= 0.5 if recurs else share >= 1 and len(name.split()) <= 2
            return len(names) > 1 and is_layout
        # A name that comes once needs others beside it, or a time: `Attention: …` is speech.
        recurring = [count for count in names.values() if count > 1]
        is_established = len(recurring) > 1 or share * sum(recurring) > names.total() / 2
        stands_out = bool(recurring) and (name.isupper() or len(_words_of(name)) > 1)
        is_newcomer = (is_established or stands_out) and not name[0].islower()
        all_speak_once = len(names) > 1 and not recurring and share > 0.5
        is_layout = share >= 1 and (
            len(names) > 1 or (line.turn.start is not None and not self._of_cues)
        )
        return recurs or is_newcomer or all_speak_once or is_layout
