"""Files in a folder that repeat other inputs: `tag`'s output, and one recording's formats."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.formats import VRT_HEADER
from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import open_bytes, suffix_of, uncompressed_name
from lexadapt.io.replacing import is_output_of
from lexadapt.text.characters import one_line
from lexadapt.transcripts.corrections.tagged_output import TSV_HEADER
from lexadapt.transcripts.corrections.workbook import source_files
from lexadapt.transcripts.tiers.textgrid import encoding_of
from lexadapt.transcripts.turn import RawTurn

Read = Callable[[Path], Iterator[RawTurn]]

_NEARLY_ALL = 0.8  # of a file's text: its source may have been corrected since
_OUR_START = re.compile(
    r"(# newdoc id = .*\n)?# sent_id = \d+\r?\n(#.*\n)+[\d-]+\t[^\t]+\t_\t"
    rf'|\{{"file": |{TSV_HEADER}|{VRT_HEADER}'
)
_OUR_TIER = re.compile(r'-pos\d*"')


def _turns(file: Path, read: Read) -> Iterator[RawTurn]:
    with suppress(LexadaptError):  # it is reported when the file is read in earnest
        yield from read(file)


def is_our_output(file: Path) -> bool:
    with suppress(LexadaptError):
        if suffix_of(file) == ".xlsx":
            return bool(source_files(file))
        has_tiers = suffix_of(file) in (".eaf", ".textgrid")
        with open_bytes(file) as stream:
            content = stream.read(-1 if has_tiers else 2000)
        text = decode_whole(content, file, encoding_of(content, "utf-8"), "ignore")
        if has_tiers or _OUR_START.match(text):
            return not has_tiers or bool(_OUR_TIER.search(text))
        # CoNLL-U and CHAT go back with nothing of ours in them.
        return suffix_of(file) in (".conllu", ".cha") and is_output_of("tag", file)
    return False


def repeated_parts(
    outputs: list[Path], sources: list[Path], read: Read
) -> dict[Path, dict[str | None, bool]]:
    """Tells of each recording in each of our outputs whether its source is among `sources`."""
    by_name = [file for file in outputs if _lists_words_alone(file)]
    verdicts = {file: _by_name(file, sources, read) for file in by_name}
    sizes: dict[tuple[Path, str | None], Counter[int]] = defaultdict(Counter)
    for file in (file for file in outputs if file not in verdicts):
        for turn in filterfalse(_goes_on, _turns(file, read)):
            sizes[file, turn.recording][hash(one_line(turn.text))] += len(turn.text)
    missing = {text for texts in sizes.values() for text in texts}
    for source in sources if missing else ():
        missing.difference_update(hash(one_line(turn.text)) for turn in _turns(source, read))
    for (file, recording), texts in sizes.items():
        found = sum(size for text, size in texts.items() if text not in missing)
        verdicts.setdefault(file, {})[recording] = found >= _NEARLY_ALL * texts.total()
    return verdicts


def _goes_on(turn: RawTurn) -> bool:
    """Tells whether a sentence continues a turn that we cut, whose first holds the whole text."""
    rows = turn.block.rows if turn.block else []
    return any(re.fullmatch(r"# sent_id = \d+-(?!1$)\d+", row[0]) for row in rows[:2])


def _lists_words_alone(file: Path) -> bool:
    """Our TSV and our workbooks lack the turns' text, but name the files that they come from."""
    if suffix_of(file) == ".xlsx":
        return True
    with open_bytes(file) as stream:
        return TSV_HEADER.encode() in stream.read(100)


def _by_name(file: Path, sources: list[Path], read: Read) -> dict[str | None, bool]:
    """A name may be relative to another folder than today's, so its ending decides."""
    is_workbook = suffix_of(file) == ".xlsx"
    names = source_files(file) if is_workbook else {turn.recording for turn in _turns(file, read)}
    places = [source.resolve().parts for source in sources]
    endings = {place[start:] for place in places for start in range(len(place))}
    return {
        name: tuple(part for part in Path(name or "").parts if part != "..") in endings
        for name in names
    }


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
