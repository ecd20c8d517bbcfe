"""Which sentences each step of a training reads."""

import math

import numpy as np

from lexadapt.corpus.layer_names import MISSING
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.neural.mixing import ConcatDataset
from lexadapt.training import schedules


def schedule(
    mixed: ConcatDataset,
    settings: BilstmSettings,
    only_adapts: bool,
    generator: np.random.Generator,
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
    return schedules.interleave(courses)


def epochs_of(
    lengths: np.ndarray, epochs: int, batch_words: int, generator: np.random.Generator
) -> list[np.ndarray]:
    """Returns every batch of the training, each of sentences of about one length."""
    words = lengths.sum()
    # Batches grow with the corpus, as a step's fixed cost is most of a small one.
    size = round(batch_words * max(1, words / 10_000) ** 0.5)
    batches: list[np.ndarray] = []
    for _ in range(epochs):
        groups = _by_length(lengths, lengths + 3 * generator.random(len(lengths)), size)
        batches += [groups[position] for position in generator.permutation(len(groups))]
    return batches


def _by_length(lengths: np.ndarray, keys: np.ndarray, words: int) -> list[np.ndarray]:
    """Returns the sentence numbers in the order of `keys`, in groups of about `words` words."""
    order = np.argsort(keys, kind="stable")
    group = (lengths[order].cumsum() - 1) // words
    return np.split(order, np.flatnonzero(np.diff(group)) + 1)
