"""Transcriber's .trs, whose speech lies in the tails of empty elements."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from lexadapt.io import xml
from lexadapt.io.files import read_whole
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import RawTurn, Source


def read(source: Source) -> Iterator[RawTurn]:
    root = xml.parse(read_whole(source.stream, source.path), source.path, "Trans")
    source.languages = root.get("{http://www.w3.org/XML/1998/namespace}lang", "").split()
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
    texts = [(0, who, [turn.text or ""], list[str]())]
    for child in turn:
        if child.tag == "Sync":
            starts.append(child.get("time"))
        elif child.tag == "Who":
            who = child.get("nb", "")
        if child.tag in ("Sync", "Who"):
            texts.append((len(starts) - 1, who, [], []))
        elif child.get("desc"):  # an event or a comment
            texts[-1][3].append(f"[{child.get('desc')}]")
        texts[-1][2].append(child.tail or "")
    edges = [seconds(t, source.path, number) if t else None for t in (*starts, turn.get("endTime"))]
    for at, who, pieces, notes in texts:
        text = " ".join(filter(None, (line.strip() for line in "\n".join(pieces).split("\n"))))
        if text or notes:
            place = str(source.path), number
            start, end = edges[at : at + 2]
            yield RawTurn(*place, text, speakers.get(who), start, end, left_out=tuple(notes))
