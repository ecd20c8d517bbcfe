"""A table of words that someone sorted, as annotators do to check each word's tags side by side."""

from collections import defaultdict
from itertools import groupby, pairwise

from lexadapt.corpus.rows import Cells
from lexadapt.corpus.table import SORTED
from lexadapt.io.files import Origin, line_error

_Word = tuple[int, dict[str, str]]  # its line, and its cells by their headings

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


def with_whole_turns(place: Origin, words: list[_Word]) -> list[_Word]:
    """Takes the rows of a table from `tag`, and puts them back in order by `turn` and `id`.

    A row that was inserted joins the turn above it.
    """
    for (_, above), (_, row) in pairwise(words):
        if not row.get("turn"):
            row.update({key: above.get(key, "") for key in ("file", "recording", "turn")})
    turns: dict[tuple[str, ...], list[_Word]] = defaultdict(list)
    for word in words:
        turns[_turn_of(word)].append(word)
    ids = ([x for word in turn if (x := _id_of(word)) is not None] for turn in turns.values())
    is_scattered = len(list(groupby(words, _turn_of))) > len(turns)
    if not is_scattered and all(numbers == sorted(numbers) for numbers in ids):
        return words
    for word in (word for word in words if _id_of(word) is None):
        raise line_error(place, word[0], _unnumbered("id") if "id" in word[1] else SORTED)
    in_order = sorted(turns, key=lambda turn: (_number(turn[1]) or 0, turn))
    return [word for turn in in_order for word in sorted(turns[turn], key=lambda x: _id_of(x) or 0)]


def _turn_of(word: _Word) -> tuple[str, ...]:
    return word[1].get("file", ""), word[1].get("turn", "")


def _id_of(word: _Word) -> float | None:
    return _number(word[1].get("id", ""))


def _unnumbered(heading: str) -> str:
    return (
        f"the rows are sorted, and this one has no `{heading}`. Give it a number between those of "
        "its neighbours in the turn, such as 12.5"
    )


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
            raise line_error(place, row[0], _unnumbered(ORDER))
        by_turn[turn].append((number, row))
    return [row for rows in sorted(map(sorted, by_turn.values())) for _, row in rows]
