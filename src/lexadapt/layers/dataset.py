"""A corpus as arrays, with the targets of its further layers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from lexadapt.corpus.sentence import head
from lexadapt.layers.layer import Layer
from lexadapt.taggers.base import Dataset


@dataclass(frozen=True)
class LayeredDataset(Dataset):
    layers: Sequence[Layer] = ()  # to learn beside the tag
    targets: Mapping[str, np.ndarray] = field(default_factory=dict)  # for each layer, as `gold`
    # For each layer and the tag: at how many words the earlier model gives another value.
    corrections: Mapping[str, int] = field(default_factory=dict)
    turns: Self | None = None  # whole turns with no tags, from which their layers are learned
    taught: Self | None = None  # untagged speech, as a teacher tagged it
    soft: np.ndarray | None = None  # in `taught`, the teacher's probabilities: tokens × tags

    def with_layers(self, layers: Sequence[Layer]) -> Self:
        targets = {layer.name: layer.targets(self.sentences) for layer in layers}
        return replace(self, layers=layers, targets=targets)

    def sample(self, words: int, seed: int) -> Self:
        """Returns random sentences, of about so many words in all."""
        shuffled = random.Random(seed).sample(list(self.sentences), len(self.sentences))
        return self.of(head(shuffled, words), self.tags).with_layers(self.layers)
