"""A word a row, in columns: from a tagging tool or a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lexadapt.core.files import line_error
from lexadapt.corpus.rows import Break, Comment, Lines, Row, Word
from lexadapt.corpus.settings import Layout

Cells = tuple[int, list[str]]

_HEADINGS = {
    "form": {"form", "forms", "word", "words", "token", "tokens", "mot", "mots", "forme"},
    "tag": {"tag", "tags", "pos", "upos", "postag", "label", "étiquette", "catégorie"},
    "sentence": {"sentence", "sentenceid", "sentid", "sent", "phrase", "turn"},
}
_DELIMITERS = "\t;, "
_METADATA = re.compile(r"#\s*(?:newdoc|newpar|[\w.]+\s*=)")
_REMARK = re.compile(r"#[^\t;,]*")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    lines = list(lines)
    comments = _comments(lines, spaced=_delimiter(lines, layout) == " ")
    body = [(n, "" if n in comments else line) for n, line in lines]
    if body and (declared := re.fullmatch(r"sep=(.)", body[0][1])):  # Excel's own hint
        body[0], delimiter = (1, ""), declared[1]
    else:
        delimiter = _delimiter(body, layout)
    rows = list(_split(path, body, delimiter))
    if not (filled := [row for row in rows if any(row[1])]):
        return
    header = filled[0] if _has_header(filled[0][1], layout) else None
    positions = _positions(path, layout, header, filled)
    if layout.header is None and not header:
        _refuse_likely_header(path, filled, positions["tag"])
    for number, cells in rows:
        if number in comments:
            yield comments[number]
        elif not any(cells):
            yield Break()
        elif not header or cells != header[1]:
            if header and any(cells[len(header[1]) :]):
                raise line_error(path, number, "the row has more cells than the header")
            cell = {name: cells[i] if i < len(cells) else "" for name, i in positions.items()}
            if "\n" in cell["form"] + cell["tag"]:
                raise line_error(path, number, "a quote opens a cell that runs over several lines")
            yield Word(number, **cell)


def _comments(lines: list[tuple[int, str]], spaced: bool) -> dict[int, Comment]:
    """Where spaces part the columns, `# SYM` within a sentence is the word `#`."""
    comments = {}
    within = False
    for number, line in lines:
        if _METADATA.match(line) or (_REMARK.fullmatch(line) and not (spaced and within)):
            comments[number] = Comment(line.strip("\t;, "))
        within = bool(line.strip()) and number not in comments
    return comments


def _delimiter(body: list[tuple[int, str]], layout: Layout) -> str:
    if layout.delimiter:
        return {"tab": "\t", "space": " "}.get(layout.delimiter, layout.delimiter)
    filled = (line.strip(" ") for _, line in body if line.strip() and line[0] != "#")
    sample = list(islice(filled, 200))
    # The first that most rows hold, so that one bad row is reported as such.
    return next((d for d in _DELIMITERS if 2 * sum(d in x for x in sample) > len(sample)), "\t")


def _split(path: Path, body: list[tuple[int, str]], delimiter: str) -> Iterator[Cells]:
    if delimiter.isspace():
        # Tagging tools leave a lone " unquoted, which a CSV reader would join to the next rows.
        for number, line in body:
            cells = line.split("\t") if delimiter == "\t" else line.split()
            yield number, [_unquote(cell.strip()) for cell in cells]
        return
    text = (line.strip() + "\n" for _, line in body)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, [cell.strip() for cell in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        raise line_error(path, start, f"a quoted cell is malformed ({error})") from error


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _has_header(first: list[str], layout: Layout) -> bool:
    if layout.header is not None:
        return layout.header
    named = any(not str(column).isdigit() for column in _chosen(layout).values())
    names = {_heading(cell) for cell in first}
    return named or bool(names & _HEADINGS["form"] and names & _HEADINGS["tag"])


def _chosen(layout: Layout) -> dict[str, int | str]:
    columns = {
        "form": layout.form_column,
        "tag": layout.tag_column,
        "sentence": layout.sentence_column,
        "dialog": layout.dialog_column,
    }
    return {name: column for name, column in columns.items() if column is not None}


def _positions(
    path: Path, layout: Layout, header: Cells | None, rows: list[Cells]
) -> dict[str, int]:
    names = [_heading(cell) for cell in header[1]] if header else []
    positions = {}
    for role, column in _chosen(layout).items():
        if str(column).isdigit() and int(column):
            positions[role] = int(column) - 1
        elif _heading(str(column)) in names:
            positions[role] = names.index(_heading(str(column)))
        else:
            raise line_error(path, rows[0][0], f"no column is headed {column!r}")
    for role, known in _HEADINGS.items():
        found = [i for i, name in enumerate(names) if name in known]
        if role not in positions and len(found) == 1:
            positions[role] = found[0]
    if {"form", "tag"} <= positions.keys():
        return positions
    if not {"form", "tag"} & positions.keys():
        _refuse_likely_swap(path, rows)
    positions = {"form": 0, "tag": 1} | positions
    for number, cells in rows:
        if any(cell for i, cell in enumerate(cells) if i not in positions.values()):
            raise line_error(
                path,
                number,
                f"{len(cells)} columns, where a word and a tag were expected. If the row is right, "
                "name them with --form-column and --tag-column (`form_column`, `tag_column`)",
            )
    return positions


def _refuse_likely_swap(path: Path, rows: list[Cells]) -> None:
    first, second = ({tuple(cells[i : i + 1]) for _, cells in rows} for i in (0, 1))
    if len(second) > 2 * len(first) + 10:
        raise line_error(
            path,
            rows[0][0],
            "the first column looks like tags, and the second like words. Say which is which "
            "with --form-column and --tag-column (`form_column`, `tag_column`)",
        )


def _refuse_likely_header(path: Path, rows: list[Cells], tag: int) -> None:
    """Stop at a first row whose tag is unique and unlike the others."""
    first, *others = ["".join(cells[tag : tag + 1]) for _, cells in rows]
    if not first or not others or first in others:
        return
    other_case = first.isupper() != others[0].isupper() and len({t.isupper() for t in others}) == 1
    if other_case or _heading(first) in _HEADINGS["tag"] or len(first) > max(map(len, others)) + 2:
        raise line_error(
            path,
            rows[0][0],
            f"{first!r} may be a heading or a tag. Say which with --header or --no-header "
            "(`header` in a study's config)",
        )
