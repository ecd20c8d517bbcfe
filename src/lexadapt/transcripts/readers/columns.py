"""Which column of a table holds the text, the speaker and the times, and in which unit."""

import operator
import re
from itertools import permutations
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.cells import heading
from lexadapt.io.files import describe
from lexadapt.transcripts.stamps import TIME
from lexadapt.transcripts.times import seconds
from lexadapt.transcripts.turn import Source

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
        f"(speaker|spkr?|locuteur){_NAMED}",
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
_TIMES = ("start", "end", "duration")
_FASTEST_WORD_MS, _PROSE_WORDS = 20, 2.5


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


def roles_of(names: list[str], has_header: bool, rows: Rows, source: Source) -> Roles:
    """The user's options decide first, then the headings, and then what the columns hold."""
    chosen = {role: _chosen(role, names, source) for role in source.columns}
    whole_rows = [[*row, *[""] * len(names)][: len(names)] for row in rows if row[1:] or has_header]
    find = _by_headings if has_header else _by_content
    roles = find(names, whole_rows or rows, chosen)
    if not roles:
        raise _unclear("text", names, source)
    used = set(roles.positions.values())
    others = (at for at in range(len(names)) if at not in used and any(r[at] for r in whole_rows))
    if unused := [shown(names[at]) if has_header and names[at] else str(at + 1) for at in others]:
        source.notes[f"unused columns: {', '.join(unused[:20])}"] = None
    return roles


def _chosen(role: str, names: list[str], source: Source) -> int:
    choice = source.columns[role]
    found = [at for at, name in enumerate(names) if heading(choice) in (str(at + 1), heading(name))]
    if len(found) != 1:
        raise _unclear(role, names, source)
    return found[0]


def _unclear(role: str, names: list[str], source: Source) -> LexadaptError:
    choices = ", ".join(f"{n} ({shown(name)})" for n, name in enumerate(names[:30], 1))
    return LexadaptError(
        f"{describe(source.path)}: which column holds the {role} is not clear. Choose with "
        f"--{role}-column among {choices}; or, if it is plain text, say --format text"
    )


def _by_headings(names: list[str], rows: Rows, chosen: dict[str, int]) -> Roles | None:
    texts = [chosen["text"]] if "text" in chosen else headed(names, "text") or prose_columns(rows)
    if len(texts) > 1:  # `utterance` may head a number
        texts = [at for at in texts if not all(row[at].isdecimal() for row in rows)]
    if len(texts) != 1:
        return None
    positions = chosen | {"text": texts[0]}
    for role in (role for role in _HEADINGS if role not in positions):
        if free := [at for at in headed(names, role) if at not in positions.values()]:
            positions[role] = free[0]
    times = [at for at in time_columns(rows) if at not in positions.values()]
    for start, end in permutations(times, 2) if len(times) == 2 else ():
        if {"start", "end"}.isdisjoint(positions) and _are_spans(rows, start, end):
            positions |= {"start": start, "end": end}
    per_second = {role: _per_second(names[at]) for role, at in positions.items() if role in _TIMES}
    is_of_words = re.fullmatch(_HEADINGS["text"][1], heading(names[texts[0]]))
    return Roles(positions, per_second, bool(is_of_words))


def _per_second(name: str) -> float:
    patterns = (pattern for role in _TIMES for pattern in _HEADINGS[role])
    found = next(filter(None, (re.fullmatch(x, heading(name)) for x in patterns)), None)
    last_word = re.split(r"[\W_]+", name.lower().strip(")] "))[-1]
    return _PER_SECOND.get(found["unit"] if found else last_word, 1.0)


def _are_spans(rows: Rows, first: int, second: int) -> bool:
    """Tells whether two columns of numbers run on as starts and ends do."""
    starts, ends = ([seconds(row[at], Path(), 0) for row in rows] for at in (first, second))
    return starts == sorted(starts) and all(map(operator.le, starts, ends))


def prose_columns(rows: Rows) -> list[int]:
    by_position = enumerate(zip(*rows, strict=False))
    return [at for at, cells in by_position if mean(len(x.split()) for x in cells) > _PROSE_WORDS]


def time_columns(rows: Rows) -> list[int]:
    """Returns the columns of clock times or decimals. Whole numbers may be anything."""
    return [
        position
        for position, cells in enumerate(zip(*rows, strict=False))
        if any(map(_TIME_CELL.fullmatch, cells))
        and all(_TIME_CELL.fullmatch(cell) or cell.isdecimal() for cell in cells)
    ]


def _by_content(names: list[str], rows: Rows, chosen: dict[str, int]) -> Roles | None:
    """Returns the roles of columns with no headings, or None if the text is not clear."""
    times, text = time_columns(rows), chosen.get("text")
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
    return Roles(positions | chosen, {"start": 1, "end": 1})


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
