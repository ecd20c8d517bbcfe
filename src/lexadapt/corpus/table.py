"""Rows of cells, a word each: which row is the header, and which column is what."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from lexadapt.core.errors import shown
from lexadapt.corpus.cells import heading
from lexadapt.corpus.conllu import XPOS
from lexadapt.corpus.layer_names import RESERVED
from lexadapt.corpus.rows import Break, Cells, Contraction, Row, WordRow
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import is_well_known
from lexadapt.io.files import Origin, line_error
from lexadapt.io.spreadsheets import from_text

logger = logging.getLogger(__name__)

_FORM = {"form", "forms", "word", "words", "token", "tokens", "mot", "mots", "forme"}
_TAG = {"tag", "tags", "pos", "upos", "postag", "upostag", "étiquette", "catégorie"}
_LABEL = {"label"}  # beside a column of tags, it holds something else
_XPOS = {"xpos", "xpostag"}
_ANY_TAG = _TAG | _XPOS | _LABEL
_LAYERS = {"lemme": "lemma", "lemmas": "lemma", "features": "feats", "morph": "feats"}
_SENTENCE = re.compile(
    r"(sent|sentence|phrase|turn|utt|utterance|énoncé|tour)(id|no|num|number|index|idx)?"
)
_NAMELESS = re.compile(r"[VX]\d|Column ?\d|Colonne ?\d")  # what R and spreadsheets make up
SORTED = (
    "the words of a sentence do not stand together, so the rows seem to have been sorted. Put them "
    "back in the order in which they were said"
)
_MOST_TITLES = 20
_NAME_THEM = "--form-column and --tag-column (`form_column`, `tag_column`)"


class _Positions(NamedTuple):
    form: int
    tag: int
    sentence: list[int]
    dialog: int | None
    contraction: int | None
    recording: int | None
    is_xpos: bool
    layers: dict[str, int]


def is_header(cells: list[str]) -> bool:
    names = set(map(heading, cells))
    return bool(names & _FORM and names & _ANY_TAG)


def words(
    place: Origin, rows: list[Cells], layout: Layout, marks: Mapping[int, Row]
) -> Iterator[Row]:
    """`marks` stand in for the blank rows of their numbers."""
    if not (filled := [row for row in rows if any(row[1])]):
        return
    start = _header_row(filled, layout)
    header = None if start is None else filled[start]
    data = filled if start is None else filled[start + 1 :]
    names = headings(header, data)
    at = _positions(place, layout, names, data or filled)
    if layout.header is None and not header:
        _refuse_likely_header(place, filled, at.tag)
    if header and at.sentence:
        _refuse_sorted(place, [row for row in data if row[1] != header[1]], at)
    # Rows above the header are titles, unless they are words too, of a file joined on before it.
    tags = {_cell(cells, at.tag) for _, cells in data} - {""}
    titles = {n for n, cells in filled[: start or 0] if _cell(cells, at.tag) not in tags}
    contracted = 0
    for position, (number, cells) in enumerate(rows):
        if number in marks:
            yield marks[number]
        elif not any(cells) or number in titles:
            yield Break()
        elif header and cells == header[1]:
            continue
        elif layout.header is not False and _repeats_header(cells, at):
            if list(map(heading, cells)) != names[-len(cells) :]:
                at = _positions(
                    place, layout, names := list(map(heading, cells)), rows[position + 1 :] or data
                )
        else:
            if header:
                refuse_extra_cells(place, [(number, cells)], names)
            contracted = max(contracted - 1, 0)
            if not contracted and (surface := from_text(_cell(cells, at.contraction))):
                contracted = _contraction_length(rows[position : position + 9], at)
                yield Contraction(surface, contracted)
            yield _word(place, number, cells, at)


def _refuse_sorted(place: Origin, rows: list[Cells], at: _Positions) -> None:
    """Each dialog may number its sentences anew, so a few that come again prove nothing."""
    sentences = [[_cell(cells, i) for i in at.sentence] for _, cells in rows]
    runs = [key for key, _ in groupby(map(tuple, filter(any, sentences)))]
    if len(runs) > len(set(runs)) and len(runs) > 0.7 * len(rows) > 20:
        raise line_error(place, rows[0][0], SORTED)


def refuse_extra_cells(place: Origin, rows: list[Cells], names: list[str]) -> None:
    for number, cells in rows:
        if any(cells[len(names) :]):
            raise line_error(place, number, "the row has more cells than the header")


def _cell(cells: list[str], position: int | None) -> str:
    return cells[position] if position is not None and position < len(cells) else ""


def _contraction_length(rows: list[Cells], at: _Positions) -> int:
    """Returns a contraction's number of rows. It ends at its first word's return, as in `du du`."""
    (surface, first), *others = [(_cell(c, at.contraction), _cell(c, at.form)) for _, c in rows]
    length = 1
    for part_of, form in others:
        if part_of != surface or form == first:
            break
        length += 1
    return length


def _word(place: Origin, number: int, cells: list[str], at: _Positions) -> WordRow:
    form, tag = _cell(cells, at.form), _cell(cells, at.tag)
    if "\n" in form + tag:
        raise line_error(place, number, "a quote opens a cell that runs over several lines")
    sentence = " ".join(filter(None, (_cell(cells, position) for position in at.sentence)))
    column = XPOS if at.is_xpos else None
    dialog, recording = _cell(cells, at.dialog), _cell(cells, at.recording)
    layers = {name: from_text(_cell(cells, position)) for name, position in at.layers.items()}
    form, tag = from_text(form), from_text(tag)
    return WordRow(
        number,
        form,
        tag,
        sentence,
        dialog,
        column,
        recording,
        layers,
    )


def _repeats_header(cells: list[str], at: _Positions) -> bool:
    tag = _cell(cells, at.tag).lower()
    return (tag in _ANY_TAG or tag in _FORM) and is_header(cells)


def _chosen(layout: Layout) -> dict[str, int | str]:
    columns = {
        "form": layout.form_column,
        "tag": layout.tag_column,
        "sentence": layout.sentence_column,
        "dialog": layout.dialog_column,
    }
    return {name: column for name, column in columns.items() if column is not None}


def _header_row(rows: list[Cells], layout: Layout) -> int | None:
    if layout.header is False:
        return None
    named = {heading(str(c)) for c in _chosen(layout).values() if not str(c).isdecimal()}
    for position, (_, cells) in enumerate(rows[:_MOST_TITLES]):
        if named <= set(map(heading, cells)) if named else is_header(cells):
            return position
    is_made_up = all(map(_NAMELESS.fullmatch, filter(None, rows[0][1])))
    return 0 if layout.header or named or is_made_up else None


def headings(header: Cells | None, data: list[Cells]) -> list[str]:
    """R's write.table leaves the column of row numbers without a heading."""
    if not header:
        return []
    names = list(map(heading, header[1]))
    rows = [cells for _, cells in data if cells != header[1]]
    is_numbered = all(len(cells) == len(names) + 1 and cells[0].isdecimal() for cells in rows)
    return ["", *names] if rows and is_numbered and all(cells[-1] for cells in rows[:1]) else names


def _positions(place: Origin, layout: Layout, names: list[str], rows: list[Cells]) -> _Positions:
    found = {}
    for role, column in _chosen(layout).items():
        if str(column).isdecimal() and int(column):
            found[role] = int(column) - 1
        elif heading(str(column)) in names:
            found[role] = names.index(heading(str(column)))
        else:
            raise line_error(place, rows[0][0], f"no column is headed {shown(column)}")
    if "sentence" in found and not any(_cell(cells, found["sentence"]) for _, cells in rows):
        logger.warning("%s: the sentence column %s holds nothing", place, layout.sentence_column)
    for role, known in (("form", _FORM), ("tag", _TAG), ("tag", _XPOS), ("tag", _LABEL)):
        if role not in found and (position := _headed(place, names, known, rows)) is not None:
            found[role] = position
    sentence = [i for i, name in enumerate(names) if _SENTENCE.fullmatch(name)]
    sentence = [found["sentence"]] if "sentence" in found else sentence
    if not {"form", "tag"} <= found.keys():
        found = _first_two(place, found, sentence, rows, names)
    return _Positions(
        found["form"],
        found["tag"],
        [position for position in sentence if position not in (found["form"], found["tag"])],
        found.get("dialog"),
        names.index("partof") if "partof" in names else None,
        names.index("file") if "file" in names else None,
        is_xpos=_cell(names, found["tag"]) in _XPOS,
        layers=_layer_columns(names, found["tag"], [found["form"], *sentence]),
    )


def _layer_columns(names: list[str], tag: int, taken: list[int]) -> dict[str, int]:
    """A heading such as `tag` or `pos` does not say which tagset it is, so it names no layer."""
    return {
        _LAYERS.get(name, name): position
        for position, name in enumerate(names)
        if name and name not in RESERVED and position not in taken
        if position != tag or name not in _TAG - {"upos"}
    }


def _headed(place: Origin, names: list[str], known: set[str], rows: list[Cells]) -> int | None:
    """`pos` and `token` may also head a word's position."""
    found = [i for i, name in enumerate(names) if name in known]
    textual = [
        i
        for i in found
        if not all(_cell(c, i).isdecimal() for _, c in rows if any(c) and not is_header(c))
    ]
    if len(textual) > 1:
        choices = " and ".join(shown(names[i]) for i in textual)
        raise line_error(
            place, rows[0][0], f"{choices} head columns of one kind. Choose with {_NAME_THEM}"
        )
    if not textual and len(found) == 1 and (names[found[0]] != "pos" or len(names) == 2):
        return found[0]
    return textual[0] if textual else None


def _first_two(
    place: Origin, found: dict[str, int], sentence: list[int], rows: list[Cells], names: list[str]
) -> dict[str, int]:
    taken = {*found.values(), *sentence, *([0] if names[:1] == [""] else [])}
    free = (position for position in range(len(taken) + 2) if position not in taken)
    guessed = {role: next(free) for role in ("form", "tag") if role not in found}
    used = taken | set(guessed.values())
    for number, cells in rows:
        if any(cell for i, cell in enumerate(cells) if i not in used):
            cause = f"{len(cells)} columns, where a word and a tag were expected"
            raise line_error(
                place, number, f"{cause}. If the row is right, name them with {_NAME_THEM}"
            )
    if len(guessed) == 2:
        _refuse_likely_swap(place, rows, *guessed.values())
    return found | guessed


def _refuse_likely_swap(place: Origin, rows: list[Cells], form: int, tag: int) -> None:
    first, second = ({_cell(cells, i) for _, cells in rows} for i in (form, tag))
    known = [sum(map(is_well_known, cells)) / len(cells) for cells in (first, second)]
    if len(second) > 2 * len(first) + 10 or (known[0] > 0.6 and known[1] < 0.2 and len(rows) > 1):
        raise line_error(
            place,
            rows[0][0],
            "the columns look swapped: the first looks like tags, and the second like words. Say "
            f"which is which with {_NAME_THEM}",
        )


def _refuse_likely_header(place: Origin, rows: list[Cells], tag: int) -> None:
    """Stop at a first row whose tag is unique and unlike the others."""
    first, *others = [_cell(cells, tag) for _, cells in rows]
    if not first or not others or first in others or is_well_known(first):
        return
    is_mixed = first != first.upper() or first.isdecimal()
    other_case = is_mixed == others[0].isupper() and len({t.isupper() for t in others}) == 1
    is_unlike = other_case and (is_mixed or first.isupper())
    if is_unlike or heading(first) in _ANY_TAG or len(first) > max(map(len, others)) + 2:
        raise line_error(
            place,
            rows[0][0],
            f"{shown(first)} may be a heading or a tag. Say which with --header or --no-header "
            "(`header` in a study's config)",
        )
