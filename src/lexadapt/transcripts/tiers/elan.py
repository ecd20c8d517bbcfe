"""ELAN's annotation files.

By ElementTree: pympi fails on a file that names no schema, and saves only what it knows.
"""

import datetime
import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.sax.saxutils import escape, quoteattr

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.io import xml
from lexadapt.io.files import describe
from lexadapt.transcripts.tiers.tier import (
    Additions,
    Annotation,
    NewWord,
    Tier,
    new_names,
    number_of,
)

_DEEPEST = 100
_SPEECH, _WORDS, _TIMED_WORDS, _LAYER = (
    f"lexadapt-{kind}" for kind in ("speech", "words", "timed-words", "layer")
)
# How an annotation of each of our types hangs from its parent.
_STEREOTYPES = {
    _WORDS: "Symbolic_Subdivision",
    _LAYER: "Symbolic_Association",
}
# The schema fixes the order of the elements.
_ORDER = (
    "LICENSE",
    "HEADER",
    "TIME_ORDER",
    "TIER",
    "LINGUISTIC_TYPE",
    "LOCALE",
    "LANGUAGE",
    "CONSTRAINT",
)


class Document:
    def __init__(self, content: bytes, path: Path) -> None:
        self._path, self._root = path, xml.parse(content, path, "ANNOTATION_DOCUMENT")
        self._slots = {
            slot.get("TIME_SLOT_ID"): number_of(time, path, 1) / 1000
            if (time := slot.get("TIME_VALUE"))
            else None
            for slot in self._root.iterfind("TIME_ORDER/TIME_SLOT")
        }
        self._by_id: dict[str | None, Element] = {}
        for element in self._root.iterfind("TIER/ANNOTATION/*"):
            if self._by_id.setdefault(key := element.get("ANNOTATION_ID"), element) is not element:
                raise self._error(f"two annotations have the id {shown(key)}")
        self.tiers = list(map(self._tier, self._root.iterfind("TIER")))

    def _error(self, cause: str) -> LexadaptError:
        return LexadaptError(f"{describe(self._path)}: {cause}")

    def _tier(self, tier: Element) -> Tier:
        annotations = [
            Annotation(
                text,
                *self._span(element),
                number,
                element.get("ANNOTATION_ID", ""),
                element.get("ANNOTATION_REF"),
            )
            for number, element in enumerate(_in_order(tier.findall("ANNOTATION/*")), 1)
            if (text := (element.findtext("ANNOTATION_VALUE") or "").strip())
        ]
        name, parent, participant = map(tier.get, ("TIER_ID", "PARENT_REF", "PARTICIPANT"))
        return Tier(name or "", annotations, parent, participant)

    def _span(self, element: Element) -> tuple[float | None, float | None]:
        """A reference takes the times of what it refers to."""
        try:
            for _ in range(_DEEPEST):
                if "ANNOTATION_REF" not in element.attrib:
                    start, end = (self._slots[element.get(f"TIME_SLOT_REF{n}")] for n in (1, 2))
                    return start, end
                element = self._by_id[element.get("ANNOTATION_REF")]
        except KeyError as error:
            cause = f"an annotation refers to {shown(error.args[0])}, which is missing"
            raise self._error(cause) from error
        raise self._error(f"the annotation {shown(element.get('ANNOTATION_ID'))} refers to itself")

    def with_words(
        self, kinds: Sequence[str], additions: Additions, are_timed: bool
    ) -> Iterator[bytes]:
        """Yields the file in pieces. Words with no times subdivide their annotation."""
        editor, taken = _Editor(self._root), {tier.name for tier in self.tiers}
        for position, by_annotation in sorted(additions.items()):
            speech = self.tiers[position]
            turns = [
                (speech.annotations[at].key, words) for at, words in sorted(by_annotation.items())
            ]
            words = [word for _, below in turns for word in below]
            word_tier, *layer_tiers = new_names(speech.name, kinds, taken)
            # pympi cannot follow a layer up to a timed tier that itself has a parent.
            if are_timed:
                links = editor.time_links([(word.start, word.end) for word in words])
                kind, parent = _TIMED_WORDS, None
            else:
                kind, parent, links = _WORDS, speech.name, _subdivisions(turns, editor.next_id)
            ids = editor.add_tier(
                word_tier, kind, parent, speech.participant, _labels(words, 0), links
            )
            for column, name in enumerate(layer_tiers, 1):
                links = (f'ANNOTATION_REF="a{number}"' for number in ids)
                editor.add_tier(
                    name, _LAYER, word_tier, speech.participant, _labels(words, column), links
                )
        return editor.pieces()


def _labels(words: Sequence[NewWord], column: int) -> list[str]:
    return [word.labels[column] for word in words]


def _subdivisions(turns: Sequence[tuple[str, Sequence[NewWord]]], number: int) -> Iterator[str]:
    """Yields how each word hangs from its turn. `number` is in the id of the first word."""
    for key, words in turns:
        for position in range(len(words)):
            previous = f' PREVIOUS_ANNOTATION="a{number - 1}"' if position else ""
            yield f"ANNOTATION_REF={quoteattr(key)}{previous}"
            number += 1


def _in_order(elements: list[Element]) -> Iterator[Element]:
    """Yields the parts of a subdivision in order. Each names the part before it."""
    keys = {element.get("ANNOTATION_ID") for element in elements} - {None}
    following = {e.get("PREVIOUS_ANNOTATION"): e for e in elements}
    firsts = [e for e in elements if e.get("PREVIOUS_ANNOTATION") not in keys]
    seen = set()
    for first in (*firsts, *elements):  # the others only where the chain is broken
        element: Element | None = first
        while element is not None and element not in seen:
            seen.add(element)
            yield element
            element = following.get(element.get("ANNOTATION_ID", ""))


def new_document(tiers: Sequence[Tier]) -> bytes:
    """Every annotation has its times."""
    schema = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    root = Element("ANNOTATION_DOCUMENT", AUTHOR="lexadapt", DATE=now, FORMAT="3.0", VERSION="3.0")
    root.set(schema, "http://www.mpi.nl/tools/elan/EAFv3.0.xsd")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId")
    SubElement(root, "TIME_ORDER")
    editor = _Editor(root)
    for tier in tiers:
        links = editor.time_links([(turn.start or 0, turn.end or 0) for turn in tier.annotations])
        texts = [turn.text for turn in tier.annotations]
        editor.add_tier(tier.name, _SPEECH, None, tier.participant, texts, links)
    return b"".join(editor.pieces())


class _Editor:
    """A word's annotations are written as text, at the end. As elements, they take 11 KB."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self.next_id = _free_number(root, "TIER/ANNOTATION/*", "ANNOTATION_ID", "a")
        self._next_slot = _free_number(root, "TIME_ORDER/TIME_SLOT", "TIME_SLOT_ID", "ts")
        self._fillings: dict[
            str, Iterator[str]
        ] = {}  # by the name of the element that they replace

    def add_tier(
        self,
        name: str,
        kind: str,
        parent: str | None,
        participant: str | None,
        texts: Sequence[str],
        links: Iterable[str],
    ) -> range:
        """Takes each annotation's attributes, and returns the numbers in their ids."""
        self._declare(kind)
        given = {"TIER_ID": name, "PARENT_REF": parent, "PARTICIPANT": participant}
        attributes = {key: value for key, value in given.items() if value is not None}
        ids = range(self.next_id, self.next_id + len(texts))
        self.next_id, tag = ids.stop, "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
        annotations = (
            f'<ANNOTATION><{tag} {link} ANNOTATION_ID="a{number}">'
            f"<ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE></{tag}></ANNOTATION>"
            for number, text, link in zip(ids, texts, links, strict=True)
        )
        self._fill(self._insert(Element("TIER", attributes, LINGUISTIC_TYPE_REF=kind)), annotations)
        return ids

    def time_links(self, spans: Sequence[tuple[float, float]]) -> Iterator[str]:
        """Adds two time slots for each span, and returns the attributes that refer to them."""
        first, times = self._next_slot, self._root.find("TIME_ORDER")
        assert times is not None
        self._next_slot += 2 * len(spans)
        slots = (
            f'<TIME_SLOT TIME_SLOT_ID="ts{number}" TIME_VALUE="{round(1000 * time)}" />'
            for number, time in enumerate(chain(*spans), first)
        )
        self._fill(times, slots)
        starts = range(first, self._next_slot, 2)
        return (f'TIME_SLOT_REF1="ts{n}" TIME_SLOT_REF2="ts{n + 1}"' for n in starts)

    def pieces(self) -> Iterator[bytes]:
        for last in self._root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
            last.text = str(self.next_id - 1)
        ElementTree.indent(self._root, "    ")
        text = ElementTree.tostring(self._root, "unicode")
        yield b"<?xml version='1.0' encoding='UTF-8'?>\n"
        for part in re.split(r" {8}<(filling-\w+) />\n", f"{text}\n"):
            if part in self._fillings:
                yield from (f"        {line}\n".encode() for line in self._fillings[part])
            else:
                yield part.encode()

    def _fill(self, parent: Element, lines: Iterator[str]) -> None:
        self._fillings[SubElement(parent, f"filling-{uuid.uuid4().hex}").tag] = lines

    def _declare(self, kind: str) -> None:
        stereotype = _STEREOTYPES.get(kind)
        if self._root.find(f"LINGUISTIC_TYPE[@LINGUISTIC_TYPE_ID='{kind}']") is None:
            is_timed = "true" if kind in (_SPEECH, _TIMED_WORDS) else "false"
            attributes = {"LINGUISTIC_TYPE_ID": kind, "TIME_ALIGNABLE": is_timed}
            attributes |= {"CONSTRAINTS": stereotype} if stereotype else {}
            self._insert(Element("LINGUISTIC_TYPE", attributes))
        if stereotype and self._root.find(f"CONSTRAINT[@STEREOTYPE='{stereotype}']") is None:
            description = stereotype.replace("_", " ")
            self._insert(Element("CONSTRAINT", STEREOTYPE=stereotype, DESCRIPTION=description))

    def _insert(self, element: Element) -> Element:
        earlier = _ORDER[: _ORDER.index(element.tag) + 1]
        last = max((at for at, child in enumerate(self._root) if child.tag in earlier), default=-1)
        self._root.insert(last + 1, element)
        return element


def _free_number(root: Element, path: str, attribute: str, prefix: str) -> int:
    """Returns a number above those in all the ids."""
    keys = (element.get(attribute, "") for element in root.iterfind(path))
    used = (re.fullmatch(rf"{prefix}([0-9]{{1,15}})", key) for key in keys)
    return max((int(found[1]) for found in used if found), default=0) + 1
