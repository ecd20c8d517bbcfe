"""The tables, JSON lines and vertical files that `tag` writes, read back as tagged speech."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from lexadapt.core.errors import shown
from lexadapt.corpus.conllu import XPOS
from lexadapt.corpus.formats import VRT_HEADER
from lexadapt.corpus.layer_names import HEAD, RESERVED, SENTENCES
from lexadapt.corpus.rows import Break, Cells, Comment, Row, WordRow
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Lines, Origin, line_error
from lexadapt.io.spreadsheets import from_text
from lexadapt.transcripts.corrections.order import with_whole_turns

TSV_COLUMNS = ("file", "turn", "speaker", "start", "end", "word", "tag", "word_start", "word_end")

_Word = tuple[int, Mapping[str, str]]  # its line, and its cells by their headings
_NO_LAYERS = {*RESERVED, *TSV_COLUMNS, SENTENCES}


def parse_table(
    place: Origin, names: list[str], rows: list[Cells], layout: Layout
) -> Iterator[Row]:
    words = [
        (n, dict(zip(names, map(from_text, row), strict=False))) for n, row in rows if any(row)
    ]
    return _turns(place, with_whole_turns(place, words), layout)


def parse_jsonl(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    return _turns(
        path, (w for n, line in lines if line.strip() for w in _of_json(path, n, line)), layout
    )


def _of_json(path: Path, number: int, line: str) -> list[_Word]:
    try:
        record: dict[str, Any] = json.loads(line)
        columns = {"word": record["words"], "tag": record["tags"]}
        columns |= {n: x for n, x in record.items() if n not in RESERVED and isinstance(x, list)}
        shared = {key: str(record.get(key) or "") for key in ("file", "recording")}
        shared["turn"] = str(number)
        return [
            (
                number,
                shared
                | {n: "" if x is None else str(x) for n, x in zip(columns, row, strict=True)},
            )
            for row in zip(*columns.values(), strict=True)
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = "expected a JSON object with `words`, `tags` and layers, all of one length"
        raise line_error(path, number, cause) from error


def parse_vrt(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    names, turn = list[str](), 0
    for number, line in lines:
        if line.startswith(VRT_HEADER):
            names = ["word", "tag", *line.removeprefix(VRT_HEADER).split()[:-1]]
        elif text := re.match(r'<text id="([^"]*)', line):
            yield Comment(f"# newdoc id = {text[1]}")
        elif line.startswith("<"):
            turn += 1 if line.startswith("<u ") else 0
            yield Break()
        elif line.strip():
            word = dict(zip(names, map(html.unescape, line.split("\t")), strict=False))
            yield _row(path, (number, word | {"turn": str(turn)}), layout)


def _turns(place: Origin, words: Iterable[_Word], layout: Layout) -> Iterator[Row]:
    """Within a turn, `sentences` marks the starts, and a head is the `id` of a word."""
    for file, of_file in groupby(words, lambda word: recording_of(word[1])):
        yield Comment(f"# newdoc id = {file}")
        for _, group in groupby(of_file, lambda word: word[1].get("turn")):
            turn = [(n, _numbered(word, at)) for at, (n, word) in enumerate(group, 1)]
            is_start = [word.get(SENTENCES, "").lower() in ("true", "x", "1") for _, word in turn]
            starts = [at for at, starts in enumerate(is_start) if starts or not at]
            for first, end in pairwise([*starts, len(turn)]):
                numbers = {w["id"]: str(at) for at, (_, w) in enumerate(turn[first:end], 1)}
                for line, word in turn[first:end]:
                    if word.get(HEAD, "0") != "0":
                        word[HEAD] = numbers.get(word[HEAD], "") if word[HEAD] else ""
                    row = _row(place, (line, word), layout)
                    yield row._replace(is_turn=SENTENCES not in word)
                yield Break()


def recording_of(cells: Mapping[str, str]) -> str:
    """Names where a row of one of our tables came from: its file, and any recording in that."""
    return "/".join(filter(None, map(cells.get, ("file", "recording"))))


def _numbered(word: Mapping[str, str], position: int) -> dict[str, str]:
    """Returns a word's cells with its `id`. pandas writes 3 as 3.0 in a column with a gap."""
    cells = {"id": str(position), **word}
    return cells | {name: cells[name].removesuffix(".0") for name in ("id", HEAD) if name in cells}


def _row(place: Origin, numbered: _Word, layout: Layout) -> WordRow:
    line, word = numbered
    chosen = str(layout.tag_column or "tag").lower()
    name = (
        list(word)[int(chosen) - 1] if chosen.isdecimal() and int(chosen) <= len(word) else chosen
    )
    if name != "tag" and name not in word:
        raise line_error(place, line, f"no column is headed {shown(layout.tag_column)}")
    layers = {layer: cell for layer, cell in word.items() if layer not in _NO_LAYERS}
    column = XPOS if name == "xpos" or (name == "tag" and "upos" in word) else None
    form, tag = word.get("word", ""), word.get(name, "")
    return WordRow(line, form, tag, column=column, layers=layers, turn=word.get("turn", ""))
