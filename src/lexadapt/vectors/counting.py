"""Position-aware count vectors: what stands left of a word, and apart from that, what right.

word2vec pools both sides of a word, and so blurs what a part of speech depends on. A first pass
counts the commonest words as neighbours. Its vectors sort all other words into classes, and a
second pass counts those too, so that every use of a rare word tells something about it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.cluster import MiniBatchKMeans
from threadpoolctl import threadpool_limits

from lexadapt.core.progress import progress
from lexadapt.vectors import stream
from lexadapt.vectors.contexts import Contexts
from lexadapt.vectors.settings import ContextSettings
from lexadapt.vectors.space import Space, unit_rows

# The weight of each position around a word.
_POSITIONS = {-2: 0.5, -1: 1.0, 1: 1.0, 2: 0.5}
# Axes and classes are fitted on the commonest words, whose counts are the least noisy.
_RELIABLE_WORDS = 20_000
# An ending needs this many words for their mean to say something about a new word.
_WORDS_PER_ENDING = 5


def count_contexts(text: Sequence[Path], settings: ContextSettings) -> Contexts:
    forms = stream.count_forms(text)
    counts = stream.lower_counts(forms)
    del counts[stream.BOUNDARY]
    words = [stream.BOUNDARY, *(word for word, _ in counts.most_common(settings.vocabulary))]
    counts[stream.BOUNDARY] = forms[stream.BOUNDARY]
    usage = _usage(words, forms, counts)

    common = min(settings.common_words, len(words))
    only_common = np.where(np.arange(len(words)) < common, np.arange(len(words)), -1)
    with threadpool_limits(1):  # the result then does not depend on the number of cores
        first = _profile(text, words, only_common, usage, settings)
        classes = word_classes(first, common, settings.classes)
        return _profile(text, words, classes, usage, settings)


def word_classes(contexts: Contexts, common: int, classes: int) -> np.ndarray:
    """Returns each word's class. The `common` first have one each, and the rest are clustered."""
    words = contexts.words.words
    labels = np.arange(len(words))
    if len(words) <= common + classes:
        return labels
    endings = np.pad(contexts.endings.matrix, [(0, 1), (0, 0)]) / 2

    def points(rows: slice) -> np.ndarray:
        by_ending = endings[[contexts.endings.ending_row(word) for word in words[rows]]]
        return np.hstack([contexts.words.matrix[rows], by_ending], dtype=np.float32)

    clusters = MiniBatchKMeans(classes, batch_size=4096, random_state=0)
    clusters.fit(points(slice(common, common + _RELIABLE_WORDS)))
    for start in range(common, len(words), _RELIABLE_WORDS):
        rows = slice(start, start + _RELIABLE_WORDS)
        labels[rows] = common + clusters.predict(points(rows))
    return labels


def _profile(
    text: Sequence[Path],
    words: list[str],
    classes: np.ndarray,
    usage: np.ndarray,
    settings: ContextSettings,
) -> Contexts:
    counts = _neighbour_counts(text, words, classes)
    sides = [weight * _root_unit(counts[offset]) for offset, weight in _POSITIONS.items()]
    vectors = _reduce(sparse.hstack(sides, format="csr"), settings.dimensions)
    endings = _endings(words, vectors, settings.longest_ending)
    return Contexts(Space(words, vectors.astype(np.float16)), usage, endings)


def _neighbour_counts(
    text: Sequence[Path], words: list[str], classes: np.ndarray
) -> dict[int, sparse.csr_array]:
    """Returns, for each position, counts of words × classes. Class -1 is not counted."""
    index = {word: row for row, word in enumerate(words)}
    shape = (len(words), classes.max() + 1)
    counts = {offset: sparse.csr_array(shape, dtype=np.float32) for offset in _POSITIONS}
    with progress("counting contexts", "tokens") as bar:
        for ids in stream.numbered(text, index, unknown=-1):
            labels = np.append(classes, -1).astype(np.int32)[ids]
            for offset in counts:
                # A block ends with a boundary, so rolling puts one before its first word too.
                neighbours = np.roll(labels, -offset)
                kept = (ids >= 0) & (neighbours >= 0)
                pairs = (np.ones(kept.sum(), np.float32), (ids[kept], neighbours[kept]))
                counts[offset] += sparse.csr_array(pairs, shape=shape)
            bar.update(len(ids))
    return counts


def _root_unit(counts: sparse.csr_array) -> sparse.csr_array:
    """The square roots of each row's shares, which have length 1."""
    return (sparse.diags_array(1 / np.maximum(counts.sum(axis=1), 1)) @ counts).sqrt()


def _reduce(matrix: sparse.csr_array, dimensions: int) -> np.ndarray:
    """A truncated SVD, through the small Gram matrix."""
    reliable = matrix[:_RELIABLE_WORDS].toarray()
    _, axes = np.linalg.eigh(reliable.T @ reliable)
    return unit_rows(matrix @ axes[:, ::-1][:, :dimensions].astype(np.float32))


def _usage(words: list[str], forms: Counter[str], counts: Counter[str]) -> np.ndarray:
    total = np.array([counts[word] for word in words], np.float32)
    lower = np.array([forms[word] for word in words], np.float32)
    return np.stack([np.log1p(total) / np.log1p(total.max()), 1 - lower / total], axis=1)


def _endings(words: list[str], vectors: np.ndarray, longest: int) -> Space:
    sharing = defaultdict(list)
    for row, word in enumerate(words):
        for length in range(1, min(longest, len(word) - 1) + 1):
            sharing[word[-length:]].append(row)
    endings = [ending for ending, rows in sharing.items() if len(rows) >= _WORDS_PER_ENDING]
    means = np.array([vectors[sharing[ending]].mean(axis=0) for ending in endings], np.float16)
    return Space(endings, means.reshape(len(endings), vectors.shape[1]))
