"""What a head is trained on."""

from typing import NamedTuple

import numpy as np

from lexadapt.layers.layer import Layer


class Gold(NamedTuple):
    """A layer's targets, for the tokens of all corpora: the speech first, a treebank last."""

    layer: Layer
    targets: np.ndarray  # each token's label or head, or MISSING
    written_from: int  # the treebank's first token
    smoothing: float = 0.03
    # For each of the treebank's labels, ours of that name, or -1. None if they are the same.
    namesakes: np.ndarray | None = None
    taught_from: int = 0  # the first token of `soft`
    soft: np.ndarray | None = None  # a teacher's probabilities: taught tokens × labels
    counts: np.ndarray | None = None  # of each token's word, in all corpora
    rare_word_weight: float = 0  # a word's loss is weighted by its count to minus this power
