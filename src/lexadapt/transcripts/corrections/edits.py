"""What people do to the table that `select` writes: they split and merge words, and stop midway."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lexadapt.corpus.layer_names import LEMMA, SENTENCES
from lexadapt.corpus.rows import Cells
from lexadapt.io.files import Origin
from lexadapt.text.words import is_punctuation, shared_letters
from lexadapt.transcripts.corrections.order import ORDER

logger = logging.getLogger(__name__)

DONE, ORIGINAL, BEFORE, AFTER, PART_OF = "done", "original", "before", "after", "partof"
NO_LAYERS = {DONE, ORIGINAL, BEFORE, AFTER, PART_OF, SENTENCES, "check"}
_NOT_A_MARK = ("", "0", "no", "non", "n", "false", "-")


class _Row(NamedTuple):
    number: int
    cells: dict[str, str]  # by their headings

    def get(self, name: str) -> str:
        return self.cells.get(name, "")

    def is_marked(self, name: str) -> bool:
        return self.get(name).lower() not in _NOT_A_MARK


def as_edited(place: Origin, rows: list[Cells], names: list[str]) -> Iterator[Cells]:
    """Yields the rows that are done, and a blank one where a sentence breaks off.

    The parts of a word that was split get that word under `part of`.
    """
    keys = [name or str(position) for position, name in enumerate(names)]
    named = [_Row(number, dict(zip(keys, cells, strict=False))) for number, cells in rows]
    turns = [_without_merged(turn) for turn in _turns(named)]
    uses_marks = any(row.is_marked(DONE) for row in named)
    words = done = 0
    _note_splits([parts for turn in turns for parts in _split_words(turn)])
    for turn in turns:
        _clear_stale_lemmas(turn)
        words += _count_words(turn)
        if uses_marks and not any(row.is_marked(DONE) for row in turn):
            continue
        for is_tagged, group in groupby(turn, lambda row: bool(row.get("tag"))):
            # Punctuation comes with its tag, so alone it shows no work.
            if is_tagged and (count := _count_words(stretch := list(group))):
                done += count
                for row in stretch:
                    if row.is_marked(SENTENCES):
                        yield row.number, []
                    yield row.number, list(map(row.get, keys))
                yield stretch[-1].number, []
    if done < words:
        rule = f"in a turn that is marked `{DONE}`" if uses_marks else "tagged"
        logger.warning(
            "%s: %s of %s words are %s, and only those count",
            place,
            f"{done:,}",
            f"{words:,}",
            rule,
        )


def _count_words(rows: list[_Row]) -> int:
    return sum(not row.get("word") or not is_punctuation(row.get("word")) for row in rows)


def _turns(rows: list[_Row]) -> list[list[_Row]]:
    """Groups the rows by turn. A row whose `turn` is empty was inserted into the turn above."""
    turns: list[list[_Row]] = []
    current = None
    for row in (row for row in rows if any(row.cells.values())):
        key = row.get("turn"), row.get("file")
        if not turns or (row.get("turn") and key != current):
            turns.append([])
            current = key
        turns[-1].append(row)
    return turns


def _without_merged(turn: list[_Row]) -> list[_Row]:
    """A word that went into the row above may have been cleared, instead of its row deleted."""
    kept: list[_Row] = []
    for row in turn:
        original, above = row.get(ORIGINAL), kept[-1].get("word") if kept else ""
        went_up = bool(original) and original in above
        if row.get("word") or (row.get("tag") and not went_up):
            kept.append(row)
    return kept


def _clear_stale_lemmas(turn: list[_Row]) -> None:
    """A changed word may still have the old word's lemma, which an edit script would spell out."""
    for row in turn:
        lemma, word, original = (row.get(name).lower() for name in (LEMMA, "word", ORIGINAL))
        is_stale = shared_letters(lemma, original) > shared_letters(lemma, word)
        if word != original and (
            is_stale or (word != lemma and word in lemma and lemma in original)
        ):
            row.cells[LEMMA] = ""
        if row.get(PART_OF) and original and word != original and row.get(PART_OF) != original:
            for part in turn:  # a contraction with a changed word is none any more
                if part.get(PART_OF) == row.get(PART_OF) and part is not row:
                    part.cells[PART_OF] = ""
            row.cells[PART_OF] = ""


def _note_splits(splits: list[tuple[str, list[_Row]]]) -> None:
    """Parts that do not spell their word mend the transcript, unless that is done repeatedly."""
    edits = [(word.lower(), *(row.get("word") for row in parts)) for word, parts in splits]
    counts = Counter(edits)
    for (original, parts), edit in zip(splits, edits, strict=True):
        is_spelt = re.fullmatch(r"\W*".join(map(re.escape, edit[1:])), original, re.IGNORECASE)
        is_a_habit = counts[edit] > 1 and all(
            word.isalpha() and word.islower() for word in edit[1:]
        )
        if is_spelt or is_a_habit:
            for part in parts:
                part.cells[PART_OF] = original


def _split_words(turn: list[_Row]) -> Iterator[tuple[str, list[_Row]]]:
    """A word was split if it was changed, and rows were inserted or copied beside it."""
    reached = 0
    for at, row in enumerate(turn):
        original = row.get(ORIGINAL)
        if at < reached or not original or row.get(PART_OF) or row.get("word") == original:
            continue
        first, end = at, at + 1
        while end < len(turn) and _was_added_to(row, turn[end]):
            end += 1
        while first and not turn[first - 1].get(ORIGINAL) and _spelt(turn[first:end]) != original:
            first -= 1
        if _spelt(turn[first:end]) != original:
            first = at
        if end - first > 1:
            yield original, turn[first:end]
            reached = end


def _was_added_to(row: _Row, other: _Row) -> bool:
    is_copy = all(other.get(name) == row.get(name) for name in (ORIGINAL, ORDER))
    return is_copy or not other.get(ORIGINAL)


def _spelt(rows: list[_Row]) -> str:
    return "".join(row.get("word") for row in rows)
