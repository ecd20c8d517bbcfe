"""Which sentences each step of a training reads."""

import math
from collections.abc import Iterator

import numpy as np

from lexadapt.core import training
from lexadapt.layers.layer import MISSING
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.bilstm.network import by_length, make_grid
from lexadapt.taggers.bilstm.settings import BilstmSettings
from lexadapt.taggers.mixing import Mixed


def grids(tokens: Tokens, groups: list[np.ndarray]) -> Iterator[training.Batch]:
    starts = tokens.lengths.cumsum() - tokens.lengths
    return (tuple(make_grid(tokens, starts, group)) for group in groups)


def schedule(
    mixed: Mixed, settings: BilstmSettings, only_adapts: bool, generator: np.random.Generator
) -> list[np.ndarray]:
    """Returns the batches. A corpus's size sets its epochs, and the treebank stops early."""
    courses = []
    # But a layer that only the treebank teaches would be forgotten.
    needs_treebank = any(
        (targets[: mixed.written_from] == MISSING).all() for targets in mixed.targets.values()
    )
    for sentences, is_written, has_layers in mixed.corpora:
        lengths = mixed.tokens.lengths[sentences]
        rule = settings.layers.epochs if has_layers and not only_adapts else settings.epochs
        epochs = rule.count(lengths.sum()) * (settings.adaptation_epochs if only_adapts else 1)
        groups = epochs_of(lengths, math.ceil(epochs), settings.batch_words, generator)
        until = settings.treebank_until if is_written and not needs_treebank else 1
        courses.append(([sentences[group] for group in groups], until))
    return training.interleave(courses)


def epochs_of(
    lengths: np.ndarray, epochs: int, batch_words: int, generator: np.random.Generator
) -> list[np.ndarray]:
    """Returns every batch of the training, each of sentences of about one length."""
    words = lengths.sum()
    # Batches grow with the corpus, as a step's fixed cost is most of a small one.
    size = round(batch_words * max(1, words / 10_000) ** 0.5)
    batches: list[np.ndarray] = []
    for _ in range(epochs):
        groups = by_length(lengths, lengths + 3 * generator.random(len(lengths)), size)
        batches += [groups[position] for position in generator.permutation(len(groups))]
    return batches
