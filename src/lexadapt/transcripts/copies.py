"""Files in a folder that repeat other inputs: our own output, and one recording's formats."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.formats import VRT_HEADER, is_our_header
from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import open_bytes, suffix_of, uncompressed_name
from lexadapt.io.replacing import is_output_of
from lexadapt.io.workbooks import read_sheets
from lexadapt.transcripts.readers.table import find_header
from lexadapt.transcripts.readers.turn_table import is_turn_header
from lexadapt.transcripts.tiers.textgrid import encoding_of
from lexadapt.transcripts.turn import RawTurn

Read = Callable[[Path], Iterator[RawTurn]]

OUR_MARK = "generator = lexadapt"  # a comment in CoNLL-U and CHAT
_OUR_TEXT = re.compile(
    rf'(?m)^(?:# |@Comment:\t){OUR_MARK}|\A\{{"file": .*"words": .*"tags": |\A{VRT_HEADER}'
)
_OUR_TIER = re.compile(r'-pos\d*"')
_OPENING = 1 << 20  # bytes; a turn may be long


def is_our_output(file: Path) -> bool:
    """Each output bears a mark: a comment, its headings, its keys or the names of its tiers."""
    with suppress(LexadaptError), open_bytes(file) as stream:
        if suffix_of(file) == ".xlsx":
            sheets = read_sheets(stream, file, most_rows=1).values()
            return any(_are_our_headings(list(map(str, row))) for rows in sheets for row in rows)
        has_tiers = suffix_of(file) in (".eaf", ".textgrid")
        content = stream.read(-1 if has_tiers else _OPENING)
        text = decode_whole(content, file, encoding_of(content, "utf-8"), "ignore")
        if has_tiers:
            return bool(_OUR_TIER.search(text))
        header = find_header(enumerate(islice(text.splitlines(), 1), 1))
        if _OUR_TEXT.search(text) or (header and _are_our_headings(header.names)):
            return True
        # CoNLL-U and CHAT go back with nothing of ours in them.
        return suffix_of(file) in (".conllu", ".cha") and is_output_of("tag", file)
    return False


def _are_our_headings(names: list[str]) -> bool:
    return is_our_header(names) or is_turn_header(names) or "mlu_words" in names


def _turns(file: Path, read: Read) -> Iterator[RawTurn]:
    with suppress(LexadaptError):  # it is reported when the file is read in earnest
        yield from read(file)


def other_formats(files: Iterable[Path], read: Read) -> set[Path]:
    """Whisper writes each recording in five formats. Returns all but the one that tells most."""
    by_stem = defaultdict(list)
    for file in files:
        by_stem[file.parent, uncompressed_name(file).stem].append(file)
    repeats = set()
    for twins in (twins for twins in by_stem.values() if len(twins) > 1):
        contents = {file: _content(list(_turns(file, read))) for file in twins}
        kept: set[str] = set()
        for file in sorted(twins, key=lambda file: contents[file][0], reverse=True):
            if (letters := contents[file][1]) and letters in kept:
                repeats.add(file)
            kept.add(letters)
    return repeats


def _content(turns: list[RawTurn]) -> tuple[tuple[bool, ...], str]:
    """Returns whether a file has speakers, times of words and times of turns; and its letters."""
    details = ((bool(turn.speaker), bool(turn.timed), turn.end is not None) for turn in turns)
    letters = re.sub(r"\W+", "", "".join(turn.text for turn in turns).lower())
    return tuple(map(any, zip(*details, strict=True))), letters
