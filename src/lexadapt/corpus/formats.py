"""Telling a tagged file's format, and which module reads it."""

from itertools import islice
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus import conllu, inline
from lexadapt.corpus.cells import delimiter_of, heading
from lexadapt.corpus.rows import structure
from lexadapt.corpus.settings import Layout
from lexadapt.io.decoding import decode_lines
from lexadapt.io.files import ZIP_MAGIC, describe, open_bytes, peek, suffix_of

Head = list[tuple[int, str]]  # a file's first lines, with their numbers
HEAD_LINES = 200
VRT_HEADER = "<!-- #vrt positional-attributes: word pos"

# The readers are named and not imported, so that a job depends only on those that its files need.
_CORRECTIONS = "lexadapt.transcripts.corrections"  # of what our own commands wrote
READERS = {
    "conllu": "lexadapt.corpus.conllu:parse",
    "columns": "lexadapt.corpus.columns:parse",
    "inline": "lexadapt.corpus.inline:parse",
    "swda": "lexadapt.corpus.swda:parse",
    "workbook": f"{_CORRECTIONS}.workbook:parse",
    "tiers": f"{_CORRECTIONS}.word_tiers:parse",
    "our table": f"{_CORRECTIONS}.tables:parse",
    "jsonl": f"{_CORRECTIONS}.tagged_output:parse_jsonl",
    "vrt": f"{_CORRECTIONS}.tagged_output:parse_vrt",
}
_OUR_HEADINGS = {"file", "turn", "speaker", "start", "word", "tag"}
_MOST_TITLES = 20


def is_our_header(cells: list[str]) -> bool:
    """Tells whether these head a table of words from `tag` or `select`."""
    return set(map(heading, cells)) >= _OUR_HEADINGS


def format_of_bytes(path: Path, start: bytes) -> str | None:
    """Returns None for a file that is read line by line."""
    if start == ZIP_MAGIC or suffix_of(path) == ".xlsx":
        return "workbook"
    return "tiers" if suffix_of(path) in (".eaf", ".textgrid") else None


def format_of_lines(path: Path, head: Head, layout: Layout) -> str:
    filled = [line for _, line in head if line.strip()]
    if "@Begin" in (line.strip() for line in filled[:_MOST_TITLES]):
        raise LexadaptError(
            f"{describe(path)}: a file of CHAT has no tags that lexadapt reads. Give it as "
            "--untagged, to learn its utterances and repairs; or `tag` it to a workbook, correct "
            "that, and give it instead"
        )
    if layout.format in ("auto", "columns") and any(
        is_our_header(line.split(delimiter_of([line]))) for line in filled[:_MOST_TITLES]
    ):
        return "our table"
    if layout.format != "auto":
        return layout.format
    for opening, name in ('{"', "jsonl"), (VRT_HEADER, "vrt"):
        if filled and filled[0].startswith(opening):
            return name
    lines = [line for line in filled if not structure(line)]
    body = [line for line in lines if not line.lstrip().startswith("#")] or lines
    if suffix_of(path) in conllu.SUFFIXES or any(map(conllu.is_conllu, [*lines[:1], *body[:3]])):
        return "conllu"
    is_inline = body and 2 * sum(map(inline.is_inline, body)) >= len(body)
    return "inline" if is_inline and not layout.delimiter else "columns"


def reader_of(path: Path, layout: Layout) -> str:
    """Returns the module that reads this file."""
    name = "swda" if layout.format == "swda" else format_of_bytes(path, b"")
    if not name:
        try:
            with open_bytes(path) as source:
                start, stream = peek(source, len(ZIP_MAGIC))
                lines = islice(decode_lines(stream, path, layout.encoding), HEAD_LINES)
                name = format_of_bytes(path, start) or format_of_lines(path, list(lines), layout)
        except LexadaptError:  # it is yet to be downloaded, or its job will say what is wrong
            name = format_of_lines(path, [], layout)
    return READERS[name].partition(":")[0]
