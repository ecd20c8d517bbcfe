"""Tagging a stream of turns, and picking the turns to annotate."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import progress
from lexadapt.core.words import is_punctuation
from lexadapt.corpus import conllu
from lexadapt.corpus.selection import choose
from lexadapt.models.bundle import Bundle
from lexadapt.models.turns import Turn

T = TypeVar("T")

_WORDS_PER_BATCH = 50_000
_DETAILS = ("Confidence=", "Category=")


def batches(
    items: Iterable[T], size: Callable[[T], int], must_wait: Callable[[], bool] = lambda: False
) -> Iterator[list[T]]:
    """Lists of bounded size. One ends early when the next item would have to be waited for."""
    batch: list[T] = []
    words = 0
    with progress("tagging", "words") as bar:
        for item in items:
            batch.append(item)
            words += size(item)
            if words >= _WORDS_PER_BATCH or must_wait():
                yield batch
                bar.update(words)
                batch, words = [], 0
        yield batch


def fill_tags(turns: list[Turn], model: Bundle, column: int, details: bool) -> None:
    words = [turn.words() for turn in turns]
    tagged = model.predictor.tag([[row[conllu.FORM] for row in rows] for rows in words], details)
    for position, rows in enumerate(words):
        for row, tag in zip(rows, tagged.tags[position], strict=True):
            if column >= len(row):
                raise LexadaptError(f"there is no column {column + 1} to put the tags in")
            row[column] = tag
        if details:
            for row, confidence in zip(rows, tagged.confidence[position], strict=True):
                _add_details(row, confidence, model.category(row[conllu.FORM]))


def _add_details(row: list[str], confidence: float, category: str) -> None:
    others = [x for x in row[conllu.MISC].split("|") if x != "_" and not x.startswith(_DETAILS)]
    row[conllu.MISC] = "|".join([f"Category={category}", f"Confidence={confidence:.3f}", *others])


def _spoken(turn: Turn) -> list[str]:
    return [sys.intern(form) for form in turn.forms() if not is_punctuation(form)]


def select_turns(turns: Iterable[Turn], budget: int, tagged: Iterable[Turn]) -> list[Turn]:
    """The best first, with their tags emptied. Punctuation costs nothing."""
    spoken, offsets = [], []
    # Standard input cannot be read twice, and whole turns would fill the memory.
    with tempfile.TemporaryFile() as spool, progress("reading", "turns") as bar:
        for turn in turns:
            spoken.append(_spoken(turn))
            offsets.append(spool.tell())
            spool.write(json.dumps(turn.rows).encode() + b"\n")
            bar.update()
        chosen = []
        for position in choose(spoken, budget, list(map(_spoken, tagged))):
            spool.seek(offsets[position])
            rows = json.loads(spool.readline())
            chosen.append(Turn([row for row in rows if not row[0].startswith("# newdoc")]))
    for turn in chosen:
        for row in turn.words():
            row[conllu.UPOS] = "_"
    return chosen
