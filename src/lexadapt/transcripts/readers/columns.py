"""Which column of a table holds the text, the speaker and the times, and in which unit."""

import re
from statistics import mean, median
from typing import NamedTuple

from lexadapt.corpus.cells import heading
from lexadapt.transcripts.stamps import TIME

Rows = list[list[str]]

_PER_SECOND = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds", "secondes", "ssmsec"), 1.0),
    **dict.fromkeys(("ms", "msec", "msecs", "millis", "millisecond", "milliseconds"), 1000.0),
    **dict.fromkeys(("min", "mins", "minutes"), 1 / 60),
    **dict.fromkeys(("hhmmss", "hhmmssms", "hhmmssff", "code"), 1.0),
}
_UNIT = rf"(?:time)?(?:in)?(?P<unit>{'|'.join(_PER_SECOND)})"
_NAMED = "(id|name|label)?"
# For each role, its headings from the surest to a mere guess.
_HEADINGS = {
    "text": [
        "(utterance|transcript|turn|segment)?texte?|transcript(ion)?|utterance|sentence|content|speech|énoncé|phrase",
        "words?|mots?|tokens?",
    ],
    "speaker": [
        "speaker",
        f"(speaker|spk|locuteur){_NAMED}",
        f"(participant|who|interlocutor|talker){_NAMED}",
        f"(role|caller){_NAMED}|name",
    ],
    "start": [
        f"(?:time)?(?:start|begin|onset|from|tmin|xmin|début|debut){_UNIT}",
        f"time(?:stamp)?{_UNIT}",
    ],
    "end": [f"(?:time)?(?:end|stop|offset|to|tmax|xmax|fin){_UNIT}"],
    "duration": [f"(?:duration|dur|durée){_UNIT}"],
    "recording": [f"(file|recording|call|dialog|dialogue|conversation){_NAMED}|transcriptid"],
}
_TIME_CELL = re.compile(rf"{TIME}|\d+[.,]\d+")
_FASTEST_WORD_MS = 20


class Roles(NamedTuple):
    positions: dict[str, int]  # by role
    per_second: dict[str, float]  # for each time: how many of its unit make a second
    has_single_words: bool = False


def headed(names: list[str], role: str) -> list[int]:
    """Returns the columns with the surest heading for this role."""
    for pattern in _HEADINGS[role]:
        if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, heading(name))]:
            return found
    return []


def count_roles(names: list[str]) -> int:
    return sum(bool(headed(names, role)) for role in _HEADINGS)


def by_headings(names: list[str], text: int) -> Roles:
    positions, per_second = {"text": text}, {}
    for role, patterns in _HEADINGS.items():
        if role != "text" and (found := [i for i in headed(names, role) if i != text]):
            positions[role] = found[0]
            if role in ("start", "end", "duration"):
                matches = (re.fullmatch(pattern, heading(names[found[0]])) for pattern in patterns)
                per_second[role] = _PER_SECOND[next(filter(None, matches))["unit"]]
    is_of_words = re.fullmatch(_HEADINGS["text"][1], heading(names[text]))
    return Roles(positions, per_second, bool(is_of_words))


def time_columns(rows: Rows) -> list[int]:
    """Returns the columns of clock times or decimals. Whole numbers may be anything."""
    return [
        position
        for position, cells in enumerate(zip(*rows, strict=False))
        if any(map(_TIME_CELL.fullmatch, cells))
        and all(_TIME_CELL.fullmatch(cell) or cell.isdecimal() for cell in cells)
    ]


def by_content(rows: Rows, text: int | None) -> Roles | None:
    """Returns the roles of columns with no headings, or None if the text is not clear."""
    times = time_columns(rows)
    by_position = dict(enumerate(zip(*rows, strict=False)))
    textual = [
        i
        for i, cells in by_position.items()
        if i not in times and not all(c.isdecimal() or not c for c in cells)
    ]
    if text is None:
        # Beside the text, only names are expected: short, and the same in several columns.
        others = {by_position[i] for i in textual[:-1]}
        are_names = all(mean(len(cell.split()) for cell in cells) <= 3 for cells in others)
        if not (times and textual and len(others) <= 1 and are_names):
            return None
        text = textual[-1]
        lengths = [mean(map(len, by_position[i])) for i in textual]
        if lengths[-1] < max(lengths) and len(set(by_position[text])) < len(
            set(by_position[textual[0]])
        ):
            return None  # the names may come last
    positions = {"text": text}
    if speakers := [i for i in textual if i < text]:
        positions["speaker"] = speakers[-1]
    # ELAN gives each time twice, in two notations.
    alike = [i for i in times if (":" in rows[-1][i]) == (":" in rows[-1][times[0]])]
    positions |= dict(zip(("start", "end"), alike, strict=False))
    return Roles(positions, {"start": 1, "end": 1})


def is_whispers(names: list[str], delimiter: str, lines: list[str], rows: Rows) -> bool:
    """Whisper's tables count milliseconds, under the bare headings `start` and `end`.

    Its TSV has just these headings and whole numbers. So has whisper.cpp's CSV, which quotes every
    text. Someone else's table can look the same, but not at Whisper's speed of speech.
    """
    if names not in (["start", "end", "text"], ["start", "end", "speaker", "text"]):
        return False
    if delimiter != "\t" and not all(
        re.fullmatch(r'\d+0?,\d+0,(?:[^,"]*,)?".*"', line) for line in lines
    ):
        return False
    rows = [row for row in rows if len(row) == len(names)]
    if not rows or not all(re.fullmatch(r"[0-9]{1,12}", time) for row in rows for time in row[:2]):
        return False
    per_word = [(int(end) - int(start)) / (len(text.split()) or 1) for start, end, *_, text in rows]
    return median(per_word) >= _FASTEST_WORD_MS
