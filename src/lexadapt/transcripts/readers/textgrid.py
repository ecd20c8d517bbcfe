"""Praat's TextGrid, long, short or chronological: strings and numbers, with or without labels.

praatio refuses exponents in the long form, and takes a cut file for a whole one. Writing appends to
the user's own text, so all else stays as it was.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexadapt.core.decoding import decode_whole
from lexadapt.core.files import line_error, read_whole
from lexadapt.transcripts.readers.tiers import chosen_turns, new_name, speaker_of
from lexadapt.transcripts.readers.trigraphs import with_letters
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source, Turn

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


class Document(NamedTuple):
    text: str
    encoding: str
    size: re.Match[str]  # the number of tiers
    tiers: list[_Tier]
    headers_end: int | None  # where a chronological file's list of tiers ends


class _Items:
    def __init__(self, text: str, source: Source) -> None:
        self._text, self._path = text, source.path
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


def read(source: Source) -> Iterator[Turn]:
    content = read_whole(source.stream, source.path)
    encoding = encoding_of(content, source.encoding)
    items = _Items(text := decode_whole(content, source.path, encoding), source)
    is_chronological = (kind := items.text()) == _CHRONOLOGICAL
    if not is_chronological and (not kind.startswith("ooTextFile") or items.text() != "TextGrid"):
        raise line_error(source.path, 1, "not a TextGrid saved as text")
    items.times(2)
    size, headers_end = items.count(), None
    tiers: list[_Tier] = []
    for _ in range(int(size[0])):
        tiers.append(_Tier(items.text() == "IntervalTier", items.text(), items.times(2), []))
        for _ in range(0 if is_chronological else int(items.count()[0])):
            _read_interval(items, tiers[-1])
    if is_chronological:  # all tiers' intervals follow, each after its tier's number
        headers_end = items.position
        while items.has_more():
            if not 1 <= (number := int(items.count()[0])) <= len(tiers):
                raise line_error(source.path, items.line, f"there is no tier {number}")
            _read_interval(items, tiers[number - 1])
    if items.has_more():
        raise line_error(source.path, items.line, "the TextGrid goes on past its stated size")
    source.document = Document(text, encoding, size, tiers, headers_end)
    named = [(with_letters(t.name), list(_turns(source, t, at))) for at, t in enumerate(tiers)]
    yield from chosen_turns(source, named, range(len(tiers)))


def _read_interval(items: _Items, tier: _Tier) -> None:
    times = items.times(2 if tier.has_intervals else 1)
    tier.intervals.append(_Interval(times, items.text(), items.line))


def _turns(source: Source, tier: _Tier, position: int) -> Iterator[Turn]:
    speaker = speaker_of(with_letters(tier.name))
    for number, (times, label, line) in enumerate(tier.intervals):
        start, end = (seconds(times[i], source.path, line) for i in (0, -1))
        if tier.has_intervals and (text := with_letters(label.strip().replace("\r\n", "\n"))):
            yield Turn(str(source.path), line, text, speaker, start, end, origin=(position, number))


def with_tags(document: Document, labels: Mapping[Any, str]) -> bytes:
    """`labels` are keyed by the `origin` of their turns."""
    text, taken = document.text, {tier.name for tier in document.tiers}
    added = {}  # by their number
    for number, position in enumerate(sorted({at for at, _ in labels}), len(document.tiers) + 1):
        tier = document.tiers[position]
        intervals = [
            interval._replace(label=labels.get((position, row), ""))
            for row, interval in enumerate(tier.intervals)
        ]
        added[number] = tier._replace(name=new_name(tier.name, taken), intervals=intervals)
    ending = "\r\n" if "\r\n" in text[:200] else "\n"
    if at := document.headers_end:
        headers = [f'"IntervalTier" {_quoted(t.name)} {" ".join(t.span)}' for t in added.values()]
        text = ending.join([text[:at], *headers]) + text[at:]
        lines = [
            f"{number} {' '.join(interval.times)}{ending}{_quoted(interval.label)}"
            for number, tier in added.items()
            for interval in tier.intervals
        ]
    else:
        pairs = [pair for number, tier in added.items() for pair in _tier_lines(number, tier)]
        is_long = "xmin" in text[: document.size.start()]
        lines = [key + value if is_long else value for key, value in pairs if is_long or value]
    start, end = document.size.span()
    whole = f"{text[:start]}{len(document.tiers) + len(added)}{text[end:].rstrip()}{ending}"
    whole += "".join(line + ending for line in lines)
    try:
        return whole.encode(document.encoding)
    except UnicodeError:  # a tag that the file's own encoding lacks
        return whole.encode()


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
