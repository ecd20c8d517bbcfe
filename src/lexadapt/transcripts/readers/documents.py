"""Workbooks and Markdown, as the lines of text that they show."""

from collections.abc import Iterator

from lexadapt.core.errors import shown
from lexadapt.io.workbooks import Values, read_sheets
from lexadapt.text.characters import one_line
from lexadapt.transcripts.readers import columns
from lexadapt.transcripts.readers.table import Header, find_header
from lexadapt.transcripts.turn import Source


def workbook_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Yields the first sheet that has headings, as a TSV, and any other that has the same.

    Each of several sheets is a recording, unless a column names those.
    """
    sheets = {
        name: list(enumerate(map(_as_line, rows), 1))
        for name, rows in read_sheets(source.stream, source.path).items()
        if any(rows)
    }
    headers = {name: find_header(lines, source.columns.values()) for name, lines in sheets.items()}
    first = next(filter(None, headers.values()), Header(0, "", []))
    alike = {name: x for name, x in headers.items() if x and x.names == first.names}
    chosen = list(alike) or list(sheets)[:1]
    for name in (name for name in sheets if name not in chosen):
        source.skipped[f"sheet(s) with other headings ({shown(name)})"] += 1
    names_recordings = len(chosen) > 1 and not columns.headed(first.names, "recording")
    for name in chosen:
        header_line = alike[name].line if alike else 0
        for number, line in sheets[name][0 if name == chosen[0] else header_line :]:
            if names_recordings and line and number >= header_line:
                line = f"{'recording' if number == header_line else _as_line((name,))}\t{line}"
            yield number, line


def _as_line(row: Values) -> str:
    texts = ("" if value is None else one_line(str(value)) for value in row)
    return "\t".join('"' + x.replace('"', '""') + '"' if '"' in x else x for x in texts)


def markdown_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Yields the text without its markup and front matter. A table's cells are parted by tabs."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(front_matter_plugin)
    # An indented line is speech too, and `[Ada]: hello` is no link.
    parser.disable(["code", "reference", "lheading"])
    typed = [line for _, line in source.lines_from_stream()]
    lines: dict[int, list[str]] = {}
    source.titles = titles = set[int]()
    for token in parser.parse("\n".join(typed)):
        first = token.map[0] + 1 if token.map else 0
        if token.type == "front_matter":
            source.skipped["block(s) of front matter"] += 1
        elif token.type == "heading_open":
            titles.add(first)
        elif token.type in ("inline", "fence"):
            parts = ("\n" if "break" in x.type else x.content for x in token.children or [token])
            for number, line in enumerate("".join(parts).split("\n"), first):
                lines.setdefault(number, []).append(line)
    return ((n, "\t".join(lines.get(n, ()))) for n in range(1, len(typed) + 1))
