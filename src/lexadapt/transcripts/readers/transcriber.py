"""Transcriber's .trs, whose speech lies in the tails of empty elements."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from lexadapt.io import xml
from lexadapt.io.files import read_whole
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import RawTurn, Source


def read(source: Source) -> Iterator[RawTurn]:
    root = xml.parse(read_whole(source.stream, source.path), source.path, "Trans")
    names = {speaker.get("id", ""): speaker.get("name", "") for speaker in root.iter("Speaker")}
    sections = (section for section in root.iter("Section") if section.get("type") != "nontrans")
    elements = (element for section in sections for element in section.iterfind("Turn"))
    for number, element in enumerate(elements, 1):
        yield from _segments(source, number, element, names)


def _segments(
    source: Source, number: int, turn: Element, names: Mapping[str, str]
) -> Iterator[RawTurn]:
    """Yields a turn for each `Sync`, and within it for each `Who`."""
    speakers = {
        str(n): names.get(key) or key for n, key in enumerate(turn.get("speaker", "").split(), 1)
    }
    starts, who = [turn.get("startTime")], "1"
    texts = [(0, who, [turn.text or ""])]
    for child in turn:
        if child.tag == "Sync":
            starts.append(child.get("time"))
        elif child.tag == "Who":
            who = child.get("nb", "")
        if child.tag in ("Sync", "Who"):
            texts.append((len(starts) - 1, who, []))
        texts[-1][2].append(child.tail or "")
    edges = [seconds(t, source.path, number) if t else None for t in (*starts, turn.get("endTime"))]
    for at, who, pieces in texts:
        if text := " ".join(filter(None, (line.strip() for line in "\n".join(pieces).split("\n")))):
            yield RawTurn(
                str(source.path), number, text, speakers.get(who), edges[at], edges[at + 1]
            )
