"""A table of words that someone sorted, as annotators do to check each word's tags side by side."""

from collections import defaultdict
from itertools import groupby, pairwise

from lexadapt.corpus.rows import Cells
from lexadapt.corpus.table import SORTED
from lexadapt.io.files import Origin, line_error

ORDER = "order"  # the heading under which `select` numbers the rows


def in_original_order(place: Origin, rows: list[Cells], names: list[str]) -> list[Cells]:
    """Returns `select`'s rows as they were before any sorting, or refuses them if that is lost."""
    data = [row for row in rows if any(row[1])]
    turns: list[tuple[str, ...]] = []
    turn: tuple[str, ...] = ()
    for _, cells in data:  # a row whose `turn` is empty was inserted into the turn above
        if _cell(cells, names.index("turn")):
            turn = tuple(_cell(cells, names.index(name)) for name in ("turn", "file"))
        turns.append(turn)
    runs = [turn for turn, _ in groupby(turns)]
    is_scattered = len(runs) > len(set(runs))
    if ORDER in names:
        numbers = [_number(_cell(cells, names.index(ORDER))) for _, cells in data]
        known = [number for number in numbers if number is not None]
        if is_scattered or any(later < earlier for earlier, later in pairwise(known)):
            return _restored(place, data, turns, numbers)
    elif is_scattered:
        raise line_error(place, data[0][0], SORTED)
    return rows


def with_whole_turns(
    place: Origin, words: list[tuple[int, dict[str, str]]]
) -> list[tuple[int, dict[str, str]]]:
    """Takes the rows of a table from `tag`. One that was inserted joins the turn above it."""
    for (_, above), (_, word) in pairwise(words):
        if not word.get("turn"):
            word.update(file=above.get("file", ""), turn=above.get("turn", ""))
    runs = [key for key, _ in groupby((w.get("file"), w.get("turn")) for _, w in words)]
    if len(runs) > len(set(runs)):
        raise line_error(place, words[0][0], SORTED)
    return words


def _cell(cells: list[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _restored(
    place: Origin, data: list[Cells], turns: list[tuple[str, ...]], numbers: list[float | None]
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
