"""A job's requests for memory and time, which grow with its input and with each retry."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from lexadapt.pipeline.wiring.places import OfWildcards


def request(base: float | OfWildcards, per_input_mb: float = 0) -> Callable[..., int]:
    def amount(wildcards: Any, input: Iterable[str], attempt: int) -> int:
        least = base(wildcards) if callable(base) else base
        return round((least + per_input_mb * _megabytes(input)) * attempt)

    return amount


def request_per_thread(base: float, per_input_mb: float) -> Callable[..., int]:
    """Returns `request` for a job that trains one seed on each thread."""

    def amount(wildcards: Any, input: Iterable[str], threads: int, attempt: int) -> int:
        return threads * request(base, per_input_mb)(wildcards, input, attempt)

    return amount


def minutes_per_seed(
    seeds: OfWildcards, minutes: float, per_input_mb: float = 0
) -> Callable[..., int]:
    return request(lambda wildcards: 10 + minutes * len(seeds(wildcards)), per_input_mb)


def _megabytes(paths: Iterable[str]) -> float:
    """Counts the files that exist: a group of jobs is submitted before its inner files do."""
    return sum(os.path.getsize(path) for path in set(paths) if os.path.isfile(path)) / 2**20
