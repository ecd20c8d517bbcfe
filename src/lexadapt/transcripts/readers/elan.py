"""ELAN's annotation files.

By ElementTree: pympi fails on a file that names no schema, and saves only what it knows.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import describe
from lexadapt.transcripts.readers import xml
from lexadapt.transcripts.readers.tiers import chosen_turns, new_name, speaker_of
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source, Turn

_IDENTIFIER = re.compile(r"\S*\d\S*")
_TYPE, _ASSOCIATION = "lexadapt-pos", "Symbolic_Association"
_DEEPEST = 100

Span = tuple[float | None, float | None]


def read(source: Source) -> Iterator[Turn]:
    source.document = root = xml.parse(source, "ANNOTATION_DOCUMENT")
    slots = {
        slot.get("TIME_SLOT_ID"): seconds(time, source.path, 1) / 1000
        if (time := slot.get("TIME_VALUE"))
        else None
        for slot in root.iterfind("TIME_ORDER/TIME_SLOT")
    }
    annotations: dict[str | None, Element] = {}
    for annotation in root.iterfind("TIER/ANNOTATION/*"):
        if (
            annotations.setdefault(name := annotation.get("ANNOTATION_ID"), annotation)
            is not annotation
        ):
            raise LexadaptError(
                f"{describe(source.path)}: two annotations have the id {shown(name)}"
            )

    def span(annotation: Element) -> Span:
        """A reference takes the times of what it refers to."""
        try:
            for _ in range(_DEEPEST):
                if "ANNOTATION_REF" in annotation.attrib:
                    annotation = annotations[annotation.get("ANNOTATION_REF")]
            if "ANNOTATION_REF" in annotation.attrib:
                cause = f"the annotation {shown(annotation.get('ANNOTATION_ID'))} refers to itself"
                raise LexadaptError(f"{describe(source.path)}: {cause}")
            return slots[annotation.get("TIME_SLOT_REF1")], slots[annotation.get("TIME_SLOT_REF2")]
        except KeyError as error:
            cause = f"an annotation refers to {shown(error.args[0])}, which is missing"
            raise LexadaptError(f"{describe(source.path)}: {cause}") from error

    elements = root.findall("TIER")
    tiers = [(tier.get("TIER_ID", ""), list(_turns(source, tier, span))) for tier in elements]
    yield from chosen_turns(source, tiers, _likely(elements, tiers))


def _turns(source: Source, tier: Element, span: Callable[[Element], Span]) -> Iterator[Turn]:
    speaker = tier.get("PARTICIPANT") or speaker_of(tier.get("TIER_ID", ""))
    for number, annotation in enumerate(tier.iterfind("ANNOTATION/*"), 1):
        if text := (annotation.findtext("ANNOTATION_VALUE") or "").strip():
            start, end = span(annotation)
            origin = (tier.get("TIER_ID", ""), annotation.get("ANNOTATION_ID", ""))
            yield Turn(str(source.path), number, text, speaker, start, end, origin=origin)


def _likely(elements: list[Element], tiers: list[tuple[str, list[Turn]]]) -> list[int]:
    """The top tiers; for one that is empty or holds identifiers, its children."""
    likely = []
    for position, (name, turns) in enumerate(tiers):
        if "PARENT_REF" not in elements[position].attrib:
            children = [i for i, tier in enumerate(elements) if tier.get("PARENT_REF") == name]
            is_speech = not children or not all(
                _IDENTIFIER.fullmatch(turn.text[:99]) for turn in turns
            )
            likely += [position] if is_speech else children
    return likely


def with_tags(root: Element, labels: Mapping[Any, str]) -> bytes:
    """A new tier under each tagged one. `labels` are keyed by the `origin` of their turns."""
    tiers = {tier.get("TIER_ID", ""): tier for tier in root.iterfind("TIER")}
    taken = set(tiers)
    used = (
        re.fullmatch(r"a([0-9]{1,15})", element.get("ANNOTATION_ID", ""))
        for element in root.iterfind("TIER/ANNOTATION/*")
    )
    numbers = count(max((int(found[1]) for found in used if found), default=0) + 1)
    added: dict[str, Element] = {}
    for (parent, annotation), label in labels.items():
        if parent not in added:
            attributes = {
                "LINGUISTIC_TYPE_REF": _TYPE,
                "PARENT_REF": parent,
                "TIER_ID": new_name(parent, taken),
            }
            if participant := tiers[parent].get("PARTICIPANT"):
                attributes["PARTICIPANT"] = participant
            added[parent] = Element("TIER", attributes)
        identifiers = {"ANNOTATION_ID": f"a{next(numbers)}", "ANNOTATION_REF": annotation}
        reference = SubElement(
            SubElement(added[parent], "ANNOTATION"), "REF_ANNOTATION", identifiers
        )
        SubElement(reference, "ANNOTATION_VALUE").text = label
    for tier in added.values():
        _insert(root, tier, after=("TIER",))
    if added:
        _declare_type(root)
    for last in root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
        last.text = str(next(numbers) - 1)
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"


def _declare_type(root: Element) -> None:
    if root.find(f"LINGUISTIC_TYPE[@LINGUISTIC_TYPE_ID='{_TYPE}']") is None:
        attributes = {
            "CONSTRAINTS": _ASSOCIATION,
            "LINGUISTIC_TYPE_ID": _TYPE,
            "TIME_ALIGNABLE": "false",
        }
        _insert(root, Element("LINGUISTIC_TYPE", attributes), after=("TIER", "LINGUISTIC_TYPE"))
    if root.find(f"CONSTRAINT[@STEREOTYPE='{_ASSOCIATION}']") is None:
        attributes = {
            "DESCRIPTION": "1-1 association with a parent annotation",
            "STEREOTYPE": _ASSOCIATION,
        }
        _insert(
            root,
            Element("CONSTRAINT", attributes),
            ("LINGUISTIC_TYPE", "LOCALE", "LANGUAGE", "CONSTRAINT"),
        )


def _insert(root: Element, element: Element, after: tuple[str, ...]) -> None:
    """The schema fixes the order of the elements."""
    ElementTree.indent(element, "    ", level=1)
    position = max(i for i, child in enumerate(root) if child.tag in after)
    element.tail, root[position].tail = root[position].tail, "\n    "
    root.insert(position + 1, element)
