"""The tables of words that `tag` and `select` write, however they were saved."""

from collections.abc import Iterator
from pathlib import Path

from lexadapt.corpus import columns, table
from lexadapt.corpus.formats import is_our_header
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.rows import Cells, Row, WordRow
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Lines, Origin
from lexadapt.transcripts.corrections import edits, tagged_output
from lexadapt.transcripts.corrections.order import in_original_order


def parse(path: Path, lines: Lines, layout: Layout) -> Iterator[Row]:
    return words(path, columns.cells_of(path, lines, layout)[0], layout)


def words(place: Origin, rows: list[Cells], layout: Layout) -> Iterator[Row]:
    """Takes the rows of any table. Ours are known by their headings."""
    header = next((row for row in rows if is_our_header(row[1])), None)
    if not header:
        return table.words(place, rows, layout, {})
    body = [row for row in rows if row[0] > header[0] and row[1] != header[1]]
    names = table.headings(header, [row for row in body if any(row[1])])
    if "wordstart" in names:
        as_typed = [""] * (len(names) - len(header[1])) + header[1]
        return tagged_output.parse_table(place, as_typed, body, layout)
    return _of_select(place, header, names, in_original_order(place, body, names), layout)


def _of_select(
    place: Origin, header: Cells, names: list[str], rows: list[Cells], layout: Layout
) -> Iterator[Row]:
    usual = None, "tag", str(names.index("tag") + 1)
    is_edited = edits.PART_OF in names and (layout.tag_column and str(layout.tag_column)) in usual
    if is_edited:
        table.refuse_extra_cells(place, rows, names)
        rows = list(edits.as_edited(place, rows, names))
    # It may have the other tagset beside its tags.
    layout = layout.model_copy(update={"tag_column": layout.tag_column or "tag"})
    for row in table.words(place, [(header[0], names), *rows], layout, {}):
        if isinstance(row, WordRow) and edits.PART_OF in names:
            layers = {n: cell for n, cell in row.layers.items() if n not in edits.NO_LAYERS}
            row = row._replace(layers=layers, is_turn=SENTENCES not in names, turn=row.sentence)
        yield row
