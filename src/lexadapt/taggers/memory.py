"""Keeping what a tagger works out for each word, so that the next pass need not do it again."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

Key = TypeVar("Key", bound=Hashable)

_MOST_BYTES = 96 * 2**20
_KEYS_PER_BLOCK = 1000


class RowMemory(Generic[Key]):
    """A row of numbers for each key. When it is full, it starts afresh.

    A product's rounding depends on how many rows it has. So `compute` works in double precision,
    and a word's row is the same whichever words came before it.
    """

    def __init__(self, compute: Callable[[list[Key]], np.ndarray], width: int) -> None:
        self._compute = compute
        self._table = np.empty((0, width), np.float32)
        self._rows: dict[Key, int] = {}
        self._lock = threading.Lock()

    def look_up(self, keys: Sequence[Key]) -> tuple[np.ndarray, np.ndarray]:
        """Returns a table, and each key's row in it. No later call changes those rows."""
        with self._lock:
            new = [key for key in dict.fromkeys(keys) if key not in self._rows]
            if len(self._rows) + len(new) > len(self._table):
                self._start_afresh(
                    [key for key in dict.fromkeys(keys) if key in self._rows], len(new)
                )
            for start in range(0, len(new), _KEYS_PER_BLOCK):
                block, first = new[start : start + _KEYS_PER_BLOCK], len(self._rows)
                self._table[first : first + len(block)] = self._compute(block)
                self._rows.update((key, row) for row, key in enumerate(block, first))
            return self._table, np.fromiter(map(self._rows.__getitem__, keys), np.int64, len(keys))

    def _start_afresh(self, kept: list[Key], more: int) -> None:
        """Makes a new table, as another thread may still be reading the old one."""
        width = self._table.shape[1]
        size = max(len(kept) + more, _MOST_BYTES // (width * self._table.itemsize))
        table = np.empty((size, width), np.float32)
        table[: len(kept)] = self._table[[self._rows[key] for key in kept]]
        self._table, self._rows = table, {key: row for row, key in enumerate(kept)}
