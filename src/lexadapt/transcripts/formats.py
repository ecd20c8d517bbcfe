"""Telling a transcript's format. A structured file that we cannot read is refused."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus import conllu
from lexadapt.corpus.cells import EXCEL_HINT, delimiter_of, heading
from lexadapt.corpus.formats import VRT_HEADER, is_our_header
from lexadapt.corpus.inline import is_inline
from lexadapt.corpus.rows import structure
from lexadapt.corpus.table import is_header
from lexadapt.corpus.tags import is_well_known
from lexadapt.io.decoding import decode_whole
from lexadapt.io.files import ZIP_MAGIC, describe, html_error, is_html, suffix_of
from lexadapt.transcripts.readers import columns, cues, table
from lexadapt.transcripts.readers.turn_table import is_turn_header
from lexadapt.transcripts.tiers import textgrid

_BY_SUFFIX = {
    **dict.fromkeys(conllu.SUFFIXES, "conllu"),
    **{f".{name}": name for name in ("srt", "vtt", "ctm", "stm", "textgrid", "trs", "jsonl")},
    ".json": "whisper",
    ".eaf": "elan",
    ".cha": "chat",
}
_BY_START = {
    "textgrid": re.compile(r'\s*(File type = )?"(ooTextFile|Praat chronological)'),
    "elan": re.compile(r"\s*(<[?!][^<>]*>\s*)*<ANNOTATION_DOCUMENT\b"),
    "trs": re.compile(r"\s*(<[?!][^<>]*>\s*)*<Trans\b"),
    "jsonl": re.compile(r'\{"file": |\{".*\}\s*\n\{"'),
    "vrt": re.compile(re.escape(VRT_HEADER)),
    "chat": re.compile(r"\s*(@.*\s+)*?@(UTF8|Begin)\b"),
    "whisper": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "vtt": re.compile(r"\s*WEBVTT"),
}
_UNREAD_SUFFIXES = re.compile(
    r"\.(xml|html?|ya?ml|docx?|odt|ods|xls|pdf|rtf|ass|ssa|ttml|sbv|lrc|rttm|exb|wav|mp[34]|flac|ogg|m4a)"
)
_UNREAD_START = re.compile(
    r"\s*(<\?xml|<(?i:!DOCTYPE|html|TEI|tt)[\s>]|%PDF|\{\\rtf|\[Script Info\]"
    r"|ooBinaryFile|SPEAKER \S+ \d+ [\d.]+ [\d.]+ <NA>|\d+:\d\d:\d\d\.\d+,\d+:)"
)
_NUMBER = r"\d+(?:\.\d*)?"
_BY_LINES = {
    "ctm": re.compile(
        rf"\S+\s+\S+\s+(?:\d+\.\d+\s+{_NUMBER}|\*\s+\*)\s+\S+(?:\s+-?{_NUMBER}(?:\s+\S+){{0,2}})?"
    ),
    "stm": re.compile(rf"\S+\s+\S{{1,9}}\s+\S+\s+\d+\.\d+\s+{_NUMBER}(?:\s.*)?"),
}
_CONLLU = re.compile(r"#\s*(sent_id|text|global\.columns)\s*=|(\d+([-.]\d+)?|_)(\t[^\t]*){4}")


class TaggedFileError(LexadaptError):
    """Words with their tags, where a transcript was expected."""


def structured_format(path: Path, start: bytes, encoding: str) -> str | None:
    """Returns a file's format by its first bytes or extension, or None if its lines must tell."""
    if is_html(start):
        raise html_error(describe(path))
    if suffix_of(path) == ".xlsx":
        return None
    text = decode_whole(start, path, textgrid.encoding_of(start, encoding), "ignore").lstrip(
        "\ufeff"
    )
    if suffix_of(path) == ".jsonl":
        return "jsonl"
    if name := next((name for name, opening in _BY_START.items() if opening.match(text)), None):
        return name
    is_unread = _UNREAD_START.match(text) or _UNREAD_SUFFIXES.fullmatch(suffix_of(path))
    if start.startswith(ZIP_MAGIC) or is_unread:
        raise LexadaptError(
            f"{describe(path)}: a structured file that lexadapt cannot read. It reads plain text, "
            "CoNLL-U, Whisper's JSON, JSON lines, SRT, WebVTT, CTM, STM, CSV, TSV, xlsx, TextGrid, "
            "ELAN, Transcriber and CHAT"
        )
    return _BY_SUFFIX.get(suffix_of(path))


def format_of_lines(
    path: Path, head: Sequence[tuple[int, str]], chosen: Collection[str] = ()
) -> str:
    """`chosen` are the columns that the user named."""
    filled = [line.strip()[:10_000] for _, line in head if line.strip()]
    is_table = suffix_of(path) in (".csv", ".tsv", ".xlsx")
    header = table.find_header(head, chosen)
    if header and is_turn_header(header.names):
        return "turns"
    if header and is_our_header(header.names) and "wordstart" in map(heading, header.names):
        return "tsv"
    body = [line for line in filled if not line.startswith(("#", ";;"))]
    if chosen and (header or is_table or all(map(str.isdecimal, chosen))):
        return "table"
    opening = filled[: filled.index(body[0]) + 1] if body else filled
    has_times = len(columns.time_columns([line.split("\t") for line in body])) > 0
    may_be_conllu = not (is_table or has_times) or conllu.is_conllu(body[0] if body else "")
    if may_be_conllu and any(map(_CONLLU.match, opening)):
        return "conllu"
    if any(map(cues.TIMES.fullmatch, filled[:4])) and not _is_stamped_text(filled):
        return "srt"
    if header and len(header.names) > 1:
        texts = columns.headed(header.names, "text")
        cells = (line.split(header.delimiter) for _, line in head if texts)
        has_phrases = any(" " in row[texts[0]].strip() for row in cells if len(row) > texts[0])
        # Beside a column `tags`, it is a transcript only if a row holds several words.
        if columns.count_roles(header.names) > 1 and (has_phrases or not is_header(header.names)):
            return "table"
        if has_phrases and (is_table or header.delimiter == "\t") and not is_header(header.names):
            return "table"
    rows = [line for line in body if not (structure(line) or EXCEL_HINT.fullmatch(line))]
    if (not has_times or header) and _is_tagged(rows):
        raise _tagged_file(path)
    if is_table:
        return "table"
    for name, pattern in _BY_LINES.items():
        if body and all(map(pattern.fullmatch, body)):
            return name
    return "table" if table.is_table_without_header(path, body) else "dialog"


def _is_stamped_text(lines: list[str]) -> bool:
    """Tells whether text stands after the times. In subtitles, it stands below them."""
    return all(map(cues.TIMES.fullmatch, lines)) and any(len(line.split()) > 3 for line in lines)


def _is_tagged(lines: list[str]) -> bool:
    """Most lines must bear tags that we know, or a few that recur beside many words."""
    if not lines:
        return False
    delimiter = delimiter_of(lines)
    rows = [[cell.strip(' "') for cell in line.split(delimiter)] for line in lines]
    if any(is_header(row) and (delimiter or len(row) < 4) and len(rows) > 1 for row in rows[:3]):
        return True
    rows = [row for row in rows if 1 < len(row) <= (12 if delimiter == "\t" else 4)]
    is_prose = delimiter and columns.prose_columns(rows)
    if 5 * len(rows) >= 4 * len(lines) and not is_prose:
        words, *others = map(list, zip(*rows, strict=False))
        has_phrases = any(" " in row[0] + row[1] for row in rows[1:])
        if not has_phrases and any(_are_tags(tags, words, bool(delimiter)) for tags in others):
            return True
    items = [item.rpartition("/") for line in lines if is_inline(line) for item in line.split()]
    is_mostly_inline = 2 * sum(map(is_inline, lines)) > len(lines)
    return is_mostly_inline and _are_tags([tag for *_, tag in items], [w for w, *_ in items], True)


def _are_tags(tags: list[str], words: list[str], is_delimited: bool) -> bool:
    # Speech in capitals holds IN, TO and UH, so spaces alone want words in lower case too.
    if not is_delimited and all(word == word.upper() for word in words):
        return False
    if 2 * sum(map(is_well_known, tags)) > len(tags):
        return is_delimited or len(tags) > 1
    return (
        len(tags) >= 20
        and 2 * len(set(tags)) <= len(set(words))
        and (is_delimited or all(t == t.upper() for t in tags))
    )


def _tagged_file(path: Path) -> TaggedFileError:
    return TaggedFileError(
        f"{describe(path)}: this is a tagged file, with words and their tags, not a transcript. "
        "`train` and `evaluate` read it. If it is plain text after all, say --format text"
    )
