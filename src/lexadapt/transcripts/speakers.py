"""Speakers' names in text. A label is what recurs at the start of turns, or in headings above them.

A file labels its turns in one style, such as `Name: text`. So each line is tried in every style.
The file as a whole then decides which styles are labels, and which are speech that looks like one.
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
    WEAK = "speech often looks like this, so it must open most turns"
    FAINT = "and its names must recur too"


class Style(NamedTuple):
    pattern: "regex.Pattern[str]"
    evidence: Evidence

    @property
    def is_weak(self) -> bool:
        return self.evidence in (Evidence.WEAK, Evidence.FAINT)


def _style(pattern: str, evidence: Evidence) -> Style:
    name = r'(?P<name>[^\s:："«“][^:：\t]{0,79}?)'
    time = rf"(?P<time>{TIME})(?:\s*(?:-+>|[-–])\s*(?P<end>{TIME}))?"
    opening = r"(?:>>\s*|-\s+)?"
    return Style(regex.compile(opening + pattern.format(name=name, time=time)), evidence)


_IN_BRACKETS = r"(?:\[(?P<name>[^\[\]]{{1,60}})\]|[(<](?P<name>[^()<>]{{1,60}})[)>])"
_BARE_HEADING = _style(r"(?P<name>[^:?!,]{{1,40}})(?<![.-])$", Evidence.FAINT)  # Ada
_STYLES = (
    # [Ada]: text
    _style(r"\[(?P<name>[^\[\]]{{1,60}})\] ?:\s*", Evidence.CERTAIN),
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
    # (speaker 0) text
    _style(_IN_BRACKETS + r"(?:\s+|$)", Evidence.WEAK),
    # spk1 text
    _style(r"(?P<name>\p{{L}}+_?\d{{1,3}})\s+", Evidence.WEAK),
    # Ada - text, Ada:text, Ada> text, or Q. text
    _style(r"{name}(?::(?=\p{{L}})|\s[-–—]\s|>\s|\s\s|(?<=^\p{{Lu}})\.\s)\s*", Evidence.FAINT),
    _BARE_HEADING,
)
_LONGEST_NAME = 8  # words
_SPARSE, _OPENING_LINES = 0.1, 20


class Label(NamedTuple):
    name: str
    start: str | None
    end: str | None
    rest: str  # empty for a heading


def _looks_like_a_name(name: str) -> bool:
    """Its words start with no small letter, but for `de` in `Ana de Armas`, or a lone word."""
    words = regex.sub(r"\(.*\)", "", name).split()
    if not 0 < len(words) <= 4 or regex.search(r"[?!。，]|,$", name) or len("".join(words)) > 40:
        return False
    if len(words) == 1 or (len(words) == 2 and (words[1].isdigit() or len(words[1]) == 1)):
        return True  # also `speaker 1` and `speaker b`
    first, *inner, last = words
    particles_only = all(len(word) <= 3 for word in inner if word[0].islower())
    return particles_only and not (first[0].islower() or last[0].islower())


class Labels:
    """Takes the labels off a file's lines, a block at a time. What it has seen so far decides."""

    def __init__(self, source: Source, of_cues: bool = False) -> None:
        self._source, self._of_cues = source, of_cues
        self._events = {event.casefold() for event in source.events}
        self._names: dict[Style, Counter[str]] = defaultdict(Counter)
        self._on_openers: Counter[Style] = Counter()
        self._headings: Counter[Style] = Counter()
        self._opening_names: dict[Style, set[str]] = defaultdict(set)
        self._lines = self._openers = 0

    def take_off(self, lines: list[Line]) -> list[Line]:
        """Returns the lines with their `speaker`. A heading is left with no text."""
        candidates = [self._candidates(lines, position) for position in range(len(lines))]
        for line, labels in zip(lines, candidates, strict=True):
            self._count(line, labels)
        verdicts = self._verdicts()
        return [
            next(
                (
                    self._labelled(line, label)
                    for style, label in labels.items()
                    if style in verdicts and verdicts[style].accepts(label.name)
                ),
                line,
            )
            for line, labels in zip(lines, candidates, strict=True)
        ]

    def _verdicts(self) -> dict[Style, "_Verdict"]:
        """Once a style labels most turns, what is in a weaker one is speech."""
        verdicts, is_settled = {}, False
        for style in _STYLES:
            if self._is_in_use(style) and not (is_settled and style.is_weak):
                names, share = self._names[style], self._share(style)
                verdicts[style] = _Verdict(style, names, share)
                is_settled |= share >= MOST and any(map(verdicts[style].accepts, names))
        return verdicts

    def _is_in_use(self, style: Style) -> bool:
        """Labels may be far apart, but then they are there from the start of the file."""
        if style not in self._names:
            return False
        if style.evidence is not Evidence.USUAL or self._share(style) >= _SPARSE:
            return True
        return any(self._names[style][name] > 1 for name in self._opening_names[style])

    def _candidates(self, lines: list[Line], position: int) -> dict[Style, Label]:
        turn, labels = lines[position].turn, {}
        for style in _STYLES if turn.text and not turn.speaker else ():
            if not (found := style.pattern.match(turn.text)):
                continue
            name = unicodedata.normalize("NFC", " ".join(found["name"].strip("* ").split()))
            start, end = map(found.groupdict().get, ("time", "end"))
            label = Label(name, start, end, turn.text[found.end() :])
            is_possible = (
                0 < len(name.split()) <= _LONGEST_NAME and name.casefold() not in self._events
            )
            if is_possible and (
                label.rest or not style.is_weak or self._heads(style, label, lines, position)
            ):
                labels[style] = label
        return labels

    def _heads(self, style: Style, label: Label, lines: list[Line], position: int) -> bool:
        """Tells whether a line that may be a heading stands as one does: above its text."""
        if position + 1 == len(lines) or (self._of_cues and lines[position + 1].opens):
            return False
        if style is not _BARE_HEADING:
            return True
        beside_a_time = any(
            not line.turn.text for line in lines[max(position - 1, 0) : position + 2]
        )
        by_turns = not self._of_cues and position % 2 == 0
        stands_so = lines[position].opens or beside_a_time or by_turns
        return stands_so and not lines[position + 1].opens and _looks_like_a_name(label.name)

    def _count(self, line: Line, labels: dict[Style, Label]) -> None:
        self._lines += bool(line.turn.text)
        self._openers += line.opens
        for style, label in labels.items():
            self._names[style][label.name.casefold()] += 1
            if self._lines <= _OPENING_LINES:
                self._opening_names[style].add(label.name.casefold())
            self._on_openers[style] += line.opens
            self._headings[style] += not label.rest

    def _share(self, style: Style) -> float:
        """Returns the share of the turns that it opens, be they lines, pairs or paragraphs."""
        of_lines = (self._names[style].total() + self._headings[style]) / self._lines
        has_paragraphs = self._openers > 1 or self._of_cues
        return max(of_lines, self._on_openers[style] / self._openers if has_paragraphs else 0)

    def _labelled(self, line: Line, label: Label) -> Line:
        # whisper.cpp calls them `(speaker 0)` in text, and `0` in JSON.
        name = (
            regex.sub(r"^speaker (?=[\d?]+$)", "", label.name)
            if line.turn.text[0] == "("
            else label.name
        )
        turn = line.turn._replace(speaker=name, text=label.rest)
        if label.start and turn.start is None:
            start = seconds(label.start, self._source.path, turn.line)
            end = seconds(label.end, self._source.path, turn.line) if label.end else None
            turn = turn._replace(start=start, end=end)
        return line._replace(turn=turn)


class _Verdict:
    """Which of a file's candidates in one style are labels."""

    def __init__(self, style: Style, names: Counter[str], share: float) -> None:
        self._style, self._names, self._share = style, names, share
        recurring = [count for count in names.values() if count > 1]
        self._some_recur = bool(recurring)
        self._mostly_recur = 2 * sum(recurring) >= names.total()
        # Then a name that is given once is a speaker too, who spoke once.
        self._is_established = len(recurring) > 1 or share * sum(recurring) > names.total() / 2

    def accepts(self, name: str) -> bool:
        is_name, recurs = _looks_like_a_name(name), self._names[name.casefold()] > 1
        has_company = len(self._names) > 1
        evidence = self._style.evidence
        if evidence is Evidence.CERTAIN or (evidence is Evidence.TIMED and is_name):
            return True
        if self._style.is_weak:
            is_numbered = any(map(str.isdigit, name))
            stands_out = is_name and (is_numbered or (has_company and not name[0].islower()))
            is_cast = self._mostly_recur and has_company and (recurs or is_name)
            return self._share >= MOST and (is_cast or (stands_out and evidence is Evidence.WEAK))
        if is_name:
            is_initial = len(name) == 1 and self._some_recur
            is_newcomer = (self._is_established or is_initial) and not name[0].islower()
            all_speak_once = has_company and not self._some_recur and self._share > 0.5
            return recurs or self._share >= 1 or is_newcomer or all_speak_once
        # `he said:` is speech however often it comes, unless such words are the layout.
        if recurs:
            return has_company and self._share >= 0.5
        return has_company and self._share >= 1 and len(name.split()) <= 2
