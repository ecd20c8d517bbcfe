"""Progress bars that stay readable in a log file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")
_WORDS_PER_BATCH = 10_000


def progress(label: str, unit: str, total: float | None = None) -> "tqdm[Any]":
    """A bar on stderr that appears only once the work has proved long."""
    live = sys.stderr.isatty()
    return tqdm(
        desc=label,
        unit=f" {unit}",
        total=total,
        unit_scale=total is None or total > 1000,
        delay=1 if live else 5,
        mininterval=0.2 if live else 15,
        maxinterval=60,
    )


def batches(
    items: Iterable[T], size: Callable[[T], int], must_wait: Callable[[], bool] = lambda: False
) -> Iterator[list[T]]:
    """Yields lists of bounded size. One ends early if the next item would have to be waited for."""
    batch: list[T] = []
    words = 0
    with progress("tagging", "words") as bar:
        for item in items:
            batch.append(item)
            words += size(item) or 1
            if words >= _WORDS_PER_BATCH or must_wait():
                yield batch
                bar.update(words)
                batch, words = [], 0
        yield batch
