"""Praat's TextGrid, long, short or chronological: strings and numbers, with or without labels.

praatio refuses exponents in the long form, and takes a cut file for a whole one. Writing appends to
the user's text, so all else stays as it was.
"""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import line_error
from lexadapt.transcripts.tiers.tier import Additions, Annotation, Tier, new_names, number_of
from lexadapt.transcripts.tiers.trigraphs import with_letters

_ITEM = re.compile(
    r'"(?P<text>[^"]*(?:""[^"]*)*)"|!.*|(?<![^\s=])(?P<number>-?[\d.][\d.eE+-]*)(?!\S)'
)


_CHRONOLOGICAL = "Praat chronological TextGrid text file"


class _Interval(NamedTuple):
    times: list[str]  # as they were typed
    label: str
    line: int


class _Tier(NamedTuple):
    has_intervals: bool  # or else points
    name: str
    span: list[str]
    intervals: list[_Interval]


class _Items:
    def __init__(self, text: str, path: Path) -> None:
        self._text, self._path = text, path
        self._items = (item for item in _ITEM.finditer(text) if item.lastgroup)
        self._next = next(self._items, None)
        self.line, self._at = 1, 0
        self.position = 0  # where the last item ended

    def has_more(self) -> bool:
        return self._next is not None

    def take(self, kind: str) -> re.Match[str]:
        item, self._next = self._next, next(self._items, None)
        end = item.start() if item else len(self._text)
        self.line, self._at = self.line + self._text.count("\n", self._at, end), end
        if not item or item.lastgroup != kind:
            raise line_error(
                self._path, self.line, f"the TextGrid is cut or malformed: expected a {kind}"
            )
        self.position = item.end()
        return item

    def text(self) -> str:
        return self.take("text")["text"].replace('""', '"')

    def times(self, count: int) -> list[str]:
        return [self.take("number")[0] for _ in range(count)]

    def count(self) -> re.Match[str]:
        if not re.fullmatch(r"[0-9]{1,9}", (item := self.take("number"))[0]):
            raise line_error(self._path, self.line, "the TextGrid is malformed: expected a count")
        return item


def encoding_of(start: bytes, otherwise: str) -> str:
    """Praat saves whatever is not ASCII as UTF-16, and says so with a byte-order mark."""
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    return marks.get(start[:2], otherwise)


class Document:
    def __init__(self, content: bytes, path: Path, encoding: str) -> None:
        self._path, self._encoding = path, encoding_of(content, encoding)
        self._text = decode_whole(content, path, self._encoding)
        items = _Items(self._text, path)
        is_chronological = (kind := items.text()) == _CHRONOLOGICAL
        if not is_chronological and not (
            kind.startswith("ooTextFile") and items.text() == "TextGrid"
        ):
            raise line_error(path, 1, "not a TextGrid saved as text")
        items.times(2)
        self._size = items.count()
        self._tiers: list[_Tier] = []
        for _ in range(int(self._size[0])):
            tier = _Tier(items.text() == "IntervalTier", items.text(), items.times(2), [])
            self._tiers.append(tier)
            for _ in range(0 if is_chronological else int(items.count()[0])):
                _read_interval(items, tier)
        # In a chronological file, all tiers' intervals follow, each after its tier's number.
        self._headers_end = items.position if is_chronological else None
        while is_chronological and items.has_more():
            if not 1 <= (number := int(items.count()[0])) <= len(self._tiers):
                raise line_error(path, items.line, f"there is no tier {number}")
            _read_interval(items, self._tiers[number - 1])
        if items.has_more():
            raise line_error(path, items.line, "the TextGrid goes on past its stated size")
        self.tiers = [Tier(with_letters(t.name), list(self._annotations(t))) for t in self._tiers]

    def _annotations(self, tier: _Tier) -> Iterator[Annotation]:
        for times, label, line in tier.intervals:
            start, end = (number_of(times[i], self._path, line) for i in (0, -1))
            if tier.has_intervals and (text := with_letters(label.strip().replace("\r\n", "\n"))):
                yield Annotation(text, start, end, line)

    def with_words(self, kinds: Sequence[str], additions: Additions) -> Iterator[bytes]:
        """Yields the file in pieces, with a new tier of each kind under each tier of speech."""
        labels = (
            x
            for tier in additions.values()
            for words in tier.values()
            for w in words
            for x in w.labels
        )
        try:
            "".join(set(labels)).encode(encoding := self._encoding)
        except UnicodeError:  # a label that the file's encoding lacks
            encoding = "utf-8"
        return codecs.iterencode(self._with_tiers(kinds, additions), encoding)

    def _new_tiers(self, kinds: Sequence[str], additions: Additions) -> Iterator[_Tier]:
        """Yields the new tiers one at a time, as all their intervals would fill the memory."""
        taken = {tier.name for tier in self._tiers}
        for position, by_annotation in sorted(additions.items()):
            speech = self._tiers[position]
            words = [word for _, below in sorted(by_annotation.items()) for word in below]
            start, end = (number_of(time, self._path, 1) for time in speech.span)
            for column, name in enumerate(new_names(speech.name, kinds, taken)):
                labelled = ((word.labels[column], word.start, word.end) for word in words)
                yield _whole_tier(name, labelled, start, end)

    def _with_tiers(self, kinds: Sequence[str], additions: Additions) -> Iterator[str]:
        text, ending = self._text, "\r\n" if "\r\n" in self._text[:200] else "\n"
        if at := self._headers_end:
            tiers = self._new_tiers(kinds, additions)
            headers = [f'"IntervalTier" {_quoted(t.name)} {" ".join(t.span)}' for t in tiers]
            text = ending.join([text[:at], *headers]) + text[at:]
        start, end = self._size.span()
        size = len(self._tiers) + len(kinds) * len(additions)
        yield f"{text[:start]}{size}{text[end:].rstrip()}{ending}"
        is_long = "xmin" in text[:start]
        for number, tier in enumerate(self._new_tiers(kinds, additions), len(self._tiers) + 1):
            if self._headers_end:
                for times, label, _ in tier.intervals:
                    yield f"{number} {' '.join(times)}{ending}{_quoted(label)}{ending}"
            elif is_long:
                yield from (key + value + ending for key, value in _tier_lines(number, tier))
            else:
                yield from (value + ending for _, value in _tier_lines(number, tier) if value)


def _read_interval(items: _Items, tier: _Tier) -> None:
    times = items.times(2 if tier.has_intervals else 1)
    tier.intervals.append(_Interval(times, items.text(), items.line))


def new_document(tiers: Sequence[Tier]) -> bytes:
    """Every annotation has its times."""
    end = max(turn.end or 0 for tier in tiers for turn in tier.annotations)
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0"]
    lines += [f"xmax = {_typed(end)}", "tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, tier in enumerate(tiers, 1):
        labelled = [(turn.text, turn.start or 0, turn.end or 0) for turn in tier.annotations]
        lines += map("".join, _tier_lines(number, _whole_tier(tier.name, labelled, 0, end)))
    return "".join(f"{line}\n" for line in lines).encode()


def _whole_tier(
    name: str, labelled: Iterable[tuple[str, float, float]], start: float, end: float
) -> _Tier:
    """Praat wants an empty interval in each gap."""
    intervals, at = [], start
    for label, first, last in (*labelled, ("", end, end)):
        for text, edges in (("", (at, first)), (label, (first, last))):
            if edges[0] < edges[1]:
                intervals.append(_Interval(list(map(_typed, edges)), text, 0))
        at = last
    return _Tier(True, name, [_typed(start), _typed(end)], intervals)


def _typed(time: float) -> str:
    """Returns a time as text, exactly and with no exponent."""
    return format(Decimal(repr(time)), "f").removesuffix(".0")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _tier_lines(number: int, tier: _Tier) -> Iterator[tuple[str, str]]:
    """Yields each line as the key that the long form has, and its value."""
    yield f"    item [{number}]:", ""
    names = ("class", "name", "xmin", "xmax", "intervals: size")
    values = (_quoted("IntervalTier"), _quoted(tier.name), *tier.span, str(len(tier.intervals)))
    yield from ((f"        {name} = ", value) for name, value in zip(names, values, strict=True))
    for row, (times, label, _) in enumerate(tier.intervals, 1):
        yield f"        intervals [{row}]:", ""
        for name, value in zip(("xmin", "xmax", "text"), (*times, _quoted(label)), strict=True):
            yield f"            {name} = ", value
