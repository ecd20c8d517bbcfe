"""Praat's TextGrid, long or short: the same strings and numbers, with or without labels.

praatio refuses exponents in the long form, and takes a cut file for a whole one. Writing appends to
the user's own text, so all else stays as it was.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe, line_error, read_whole
from lexadapt.corpus.transcripts.tiers import chosen_turns, new_name
from lexadapt.corpus.transcripts.turn import Source, Turn, seconds

_ITEM = re.compile(
    r'"(?P<text>[^"]*(?:""[^"]*)*)"|!.*|(?<![^\s=])(?P<number>-?[\d.][\d.eE+-]*)(?!\S)'
)


class _Tier(NamedTuple):
    name: str
    span: list[str]  # times stay as they were typed
    intervals: list[list[str]]


class Document(NamedTuple):
    text: str
    encoding: str
    size: re.Match[str]  # the number of tiers
    tiers: list[_Tier]


class _Items:
    def __init__(self, text: str, source: Source) -> None:
        self._text, self._path = text, source.path
        self._items = (item for item in _ITEM.finditer(text) if item.lastgroup)
        self.line, self._at = 1, 0

    def take(self, kind: str) -> re.Match[str]:
        item = next(self._items, None)
        end = item.start() if item else len(self._text)
        self.line, self._at = self.line + self._text.count("\n", self._at, end), end
        if not item or item.lastgroup != kind:
            raise line_error(
                self._path, self.line, f"the TextGrid is cut or malformed: expected a {kind}"
            )
        return item

    def text(self) -> str:
        return self.take("text")["text"].replace('""', '"')

    def times(self, count: int) -> list[str]:
        return [self.take("number")[0] for _ in range(count)]

    def count(self) -> re.Match[str]:
        if not re.fullmatch(r"[0-9]{1,9}", (item := self.take("number"))[0]):
            raise line_error(self._path, self.line, "the TextGrid is malformed: expected a count")
        return item

    def end(self) -> None:
        if next(self._items, None):
            raise line_error(
                self._path, self.line, "the TextGrid goes on past the size that it states"
            )


def read(source: Source) -> Iterator[Turn]:
    text, encoding = _decode(source)
    items = _Items(text, source)
    if not items.text().startswith("ooTextFile") or items.text() != "TextGrid":
        raise line_error(source.path, 1, "not a TextGrid saved as text")
    items.times(2)
    source.document = document = Document(text, encoding, items.count(), [])
    turns: list[tuple[str, list[Turn]]] = []
    for position in range(int(document.size[0])):
        has_intervals = items.text() == "IntervalTier"
        document.tiers.append(tier := _Tier(items.text(), items.times(2), []))
        turns.append((tier.name, []))
        for number in range(int(items.count()[0])):
            tier.intervals.append(times := items.times(1 + has_intervals))
            start, end = (seconds(times[i], source.path, items.line) for i in (0, -1))
            if (label := items.text().strip().replace("\r\n", "\n")) and has_intervals:
                turn = Turn(str(source.path), items.line, label, tier.name, start, end)
                turns[-1][1].append(turn._replace(origin=(position, number)))
    items.end()
    yield from chosen_turns(source, turns, range(len(turns)))


def _decode(source: Source) -> tuple[str, str]:
    """Praat saves as UTF-16, with a byte-order mark, whatever is not ASCII."""
    content = read_whole(source.stream, source.path)
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = marks.get(content[:2], source.encoding)
    try:
        return content.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        cause = f"not {encoding} text. Name its encoding with --encoding"
        raise LexadaptError(f"{describe(source.path)}: {cause}") from error


def with_tags(document: Document, labels: Mapping[Any, str]) -> bytes:
    """`labels` are keyed by the `origin` of their turns."""
    text, taken = document.text, {tier.name for tier in document.tiers}
    is_long = "xmin" in text[: document.size.start()]
    tagged = sorted({position for position, _ in labels})
    lines = []
    for number, position in enumerate(tagged, len(document.tiers) + 1):
        tier = document.tiers[position]
        own = [labels.get((position, row), "") for row in range(len(tier.intervals))]
        for label, value in _tier_lines(
            number, tier._replace(name=new_name(tier.name, taken)), own
        ):
            lines += [label + value] if is_long else [value] * bool(value)
    ending = "\r\n" if "\r\n" in text[:200] else "\n"
    start, end = document.size.span()
    whole = f"{text[:start]}{len(document.tiers) + len(tagged)}{text[end:].rstrip()}{ending}"
    whole += "".join(line + ending for line in lines)
    try:
        return whole.encode(document.encoding)
    except UnicodeError:  # a tag that the file's own encoding lacks
        return whole.encode()


def _tier_lines(number: int, tier: _Tier, labels: list[str]) -> Iterator[tuple[str, str]]:
    def quoted(text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    yield f"    item [{number}]:", ""
    names = ("class", "name", "xmin", "xmax", "intervals: size")
    values = (quoted("IntervalTier"), quoted(tier.name), *tier.span, str(len(labels)))
    yield from ((f"        {name} = ", value) for name, value in zip(names, values, strict=True))
    for row, (times, label) in enumerate(zip(tier.intervals, labels, strict=True), 1):
        yield f"        intervals [{row}]:", ""
        for name, value in zip(("xmin", "xmax", "text"), (*times, quoted(label)), strict=True):
            yield f"            {name} = ", value
