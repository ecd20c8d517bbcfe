"""ELAN's annotation files.

By ElementTree: pympi fails on a file that names no schema, and saves only what it knows.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from lexadapt.core import xml
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import describe
from lexadapt.tiers.tier import WORDS, Additions, Annotation, Tier, Word, new_names, number_of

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

    def with_words(self, additions: Additions, are_timed: bool) -> bytes:
        """Words with no times of their own subdivide their annotation, and claim none."""
        editor, taken = _Editor(self._root), {tier.name for tier in self.tiers}
        for position, by_annotation in sorted(additions.items()):
            speech = self.tiers[position]
            turns = [(speech.annotations[at], words) for at, words in sorted(by_annotation.items())]
            names = new_names(speech.name, turns[0][1][0].labels, taken)
            # pympi cannot follow a layer up to a timed tier that has a parent of its own.
            kind, parent = (_TIMED_WORDS, None) if are_timed else (_WORDS, speech.name)
            tiers = {WORDS: editor.tier(names[WORDS], kind, parent, speech.participant)}
            for layer in (layer for layer in names if layer != WORDS):
                tiers[layer] = editor.tier(names[layer], _LAYER, names[WORDS], speech.participant)
            for annotation, words in turns:
                _add_words(editor, tiers, annotation.key, words, are_timed)
        return editor.finish()


def _in_order(elements: list[Element]) -> Iterator[Element]:
    """Each part of a subdivision names the one before it, wherever the file has that."""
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


def _add_words(
    editor: "_Editor",
    tiers: dict[str, Element],
    parent: str,
    words: Sequence[Word],
    are_timed: bool,
) -> None:
    previous = None
    for word in words:
        if are_timed:
            previous = editor.aligned(tiers[WORDS], word.labels[WORDS], word.start, word.end)
        else:
            previous = editor.reference(tiers[WORDS], word.labels[WORDS], parent, previous)
        for layer, label in word.labels.items():
            if layer != WORDS:
                editor.reference(tiers[layer], label, previous)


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
        element = editor.tier(tier.name, _SPEECH, None, tier.participant)
        for text, start, end, *_ in tier.annotations:
            editor.aligned(element, text, start or 0, end or 0)
    return editor.finish()


class _Editor:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._annotations = _free_numbers(root, "TIER/ANNOTATION/*", "ANNOTATION_ID", "a")
        self._slots = _free_numbers(root, "TIME_ORDER/TIME_SLOT", "TIME_SLOT_ID", "ts")
        self._times = root.find("TIME_ORDER")

    def tier(self, name: str, kind: str, parent: str | None, participant: str | None) -> Element:
        self._declare(kind)
        given = {"TIER_ID": name, "PARENT_REF": parent, "PARTICIPANT": participant}
        attributes = {key: value for key, value in given.items() if value is not None}
        return self._insert(Element("TIER", attributes, LINGUISTIC_TYPE_REF=kind))

    def aligned(self, tier: Element, text: str, start: float, end: float) -> str:
        """Adds an annotation with times, and returns its id."""
        assert self._times is not None
        references = {}
        for number, time in enumerate((start, end), 1):
            references[f"TIME_SLOT_REF{number}"] = slot = f"ts{next(self._slots)}"
            value = str(round(1000 * time))
            SubElement(self._times, "TIME_SLOT", TIME_SLOT_ID=slot, TIME_VALUE=value)
        return self._annotation(tier, "ALIGNABLE_ANNOTATION", text, references)

    def reference(self, tier: Element, text: str, parent: str, previous: str | None = None) -> str:
        links = {"ANNOTATION_REF": parent} | ({"PREVIOUS_ANNOTATION": previous} if previous else {})
        return self._annotation(tier, "REF_ANNOTATION", text, links)

    def finish(self) -> bytes:
        for last in self._root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
            last.text = str(next(self._annotations) - 1)
        ElementTree.indent(self._root, "    ")
        return ElementTree.tostring(self._root, "UTF-8", xml_declaration=True) + b"\n"

    def _annotation(self, tier: Element, tag: str, text: str, attributes: dict[str, str]) -> str:
        key = f"a{next(self._annotations)}"
        element = SubElement(SubElement(tier, "ANNOTATION"), tag, attributes, ANNOTATION_ID=key)
        SubElement(element, "ANNOTATION_VALUE").text = text
        return key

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


def _free_numbers(root: Element, path: str, attribute: str, prefix: str) -> Iterator[int]:
    keys = (element.get(attribute, "") for element in root.iterfind(path))
    used = (re.fullmatch(rf"{prefix}([0-9]{{1,15}})", key) for key in keys)
    return count(max((int(found[1]) for found in used if found), default=0) + 1)
