"""Tokenised text as word numbers, a block at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import repeat
from pathlib import Path

import numpy as np

# Ends each sentence. The tokeniser never yields it, as it would split off the brackets.
BOUNDARY = "</s>"


def blocks(text: Path) -> Iterator[str]:
    """Whole sentences, a few megabytes at a time, each closed by BOUNDARY."""
    with text.open(encoding="utf-8") as stream:
        while lines := stream.readlines(1 << 22):
            yield "".join(lines).replace("\n", f" {BOUNDARY} ")


def count_forms(text: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for block in blocks(text):
        counts.update(block.split())
    return counts


def lower_counts(forms: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts[form.lower()] += count
    return counts


def numbered(text: Path, index: Mapping[str, int], unknown: int) -> Iterator[np.ndarray]:
    for block in blocks(text):
        words = block.lower().split()
        yield np.fromiter(map(index.get, words, repeat(unknown)), np.int32, len(words))
