"""A table of words that someone sorted, as annotators do to check each word's tags side by side."""

from collections import defaultdict
from itertools import groupby, pairwise

from lexadapt.core.files import Place, line_error
from lexadapt.corpus.rows import Cells

ORDER = "order"  # the heading under which `select` numbers the rows
_SORTED = (
    "the words of a sentence do not stand together, so the rows seem to have been sorted. Put them "
    "back in the order in which they were said"
)
_OURS = {"turn", "file", "speaker", "start", "word", "tag"}


def is_from_select(names: list[str]) -> bool:
    return set(names) >= _OURS


def in_original_order(
    place: Place, rows: list[Cells], header: Cells, names: list[str], sentence: list[int]
) -> list[Cells]:
    """Returns the rows as they were before any sorting, or refuses them if that is lost."""
    above = [row for row in rows if row[0] <= header[0]]
    data = [row for row in rows[len(above) :] if any(row[1]) and row[1] != header[1]]
    is_ours = is_from_select(names)
    columns = [*sentence, names.index("file")] if is_ours else sentence
    turns: list[tuple[str, ...]] = []
    turn: tuple[str, ...] = ()
    for _, cells in data:  # a row whose `turn` is empty was inserted into the turn above
        if any(_cell(cells, i) for i in sentence):
            turn = tuple(_cell(cells, i) for i in columns)
        turns.append(turn)
    runs = [turn for turn, _ in groupby(turns)]
    is_scattered = len(runs) > len(set(runs))
    if is_ours and ORDER in names:
        numbers = [_number(_cell(cells, names.index(ORDER))) for _, cells in data]
        known = [number for number in numbers if number is not None]
        if is_scattered or any(later < earlier for earlier, later in pairwise(known)):
            return above + _restored(place, data, turns, numbers)
    # In other people's tables, each dialog may number its sentences anew.
    elif is_scattered and (is_ours or (len(runs) > 0.7 * len(turns) > 20)):
        raise line_error(place, data[0][0], _SORTED)
    return rows


def with_whole_turns(
    place: Place, words: list[tuple[int, dict[str, str]]]
) -> list[tuple[int, dict[str, str]]]:
    """Takes the rows of a table from `tag`. One that was inserted joins the turn above it."""
    for (_, above), (_, word) in pairwise(words):
        if not word.get("turn"):
            word.update(file=above.get("file", ""), turn=above.get("turn", ""))
    runs = [key for key, _ in groupby((w.get("file"), w.get("turn")) for _, w in words)]
    if len(runs) > len(set(runs)):
        raise line_error(place, words[0][0], _SORTED)
    return words


def _cell(cells: list[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _restored(
    place: Place, data: list[Cells], turns: list[tuple[str, ...]], numbers: list[float | None]
) -> list[Cells]:
    """Returns the rows in order. Turns are gathered first, as two rounds may share numbers."""
    by_turn = defaultdict(list)
    for row, turn, number in zip(data, turns, numbers, strict=True):
        if number is None:
            cause = (
                f"the rows are sorted, and this one has no `{ORDER}`. Give it a number between "
                "those of its neighbours in the turn, such as 12.5"
            )
            raise line_error(place, row[0], cause)
        by_turn[turn].append((number, row))
    return [row for rows in sorted(map(sorted, by_turn.values())) for _, row in rows]
