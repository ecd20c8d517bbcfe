"""What every training shares: seeds, schedules, and the check that it did not diverge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import torch

from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import LARGEST_NUMBER

T = TypeVar("T")
Batch = tuple[torch.Tensor, ...]
# The share of the full learning rate at a step.
Schedule = Callable[[int], float]


def linear_decay(steps: int, warmup: int = 1) -> Schedule:
    return lambda step: min((step + 1) / warmup, 1 - step / steps)


def interleave(courses: Sequence[tuple[Sequence[T], float]]) -> list[T]:
    """Several lists of batches as one. Each is spread evenly, up to its share of the whole."""
    timed = [
        ((position + 1) / len(batches) * until, batch)
        for batches, until in courses
        for position, batch in enumerate(batches)
    ]
    return [batch for _, batch in sorted(timed, key=lambda pair: pair[0])]


@contextmanager
def repeatable(seed: int, threads: int = 1) -> Iterator[None]:
    """Seeded and on one thread, so that results do not depend on the number of cores."""
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(before)


def check_finite(module: torch.nn.Module, label: str) -> None:
    if not all((parameter.abs() < LARGEST_NUMBER).all() for parameter in module.parameters()):
        raise LexadaptError(f"{label}: training diverged; lower its learning rate")


def counted(batches: Iterable[Batch], bar: Any) -> Iterator[Batch]:
    for batch in batches:
        bar.update()  # first, since Lightning never asks beyond the last batch
        yield batch
