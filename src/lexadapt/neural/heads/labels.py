"""The head that gives each word a label. `labels_numpy` is its twin."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexadapt.corpus.layer_names import MISSING
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.modules import keep


class _TreebankHabits(nn.Module):
    """A treebank's label scores as the speech's of that name, plus a correction that starts at 0.

    So the treebank teaches the speech's head where they agree, and its other habits stay apart.
    """

    namesakes: torch.Tensor

    def __init__(self, width: int, labels: int, namesakes: np.ndarray | None) -> None:
        super().__init__()
        keep(self, namesakes=np.arange(labels) if namesakes is None else namesakes)
        self.weight = nn.Parameter(torch.zeros(len(self.namesakes), width))
        # A label that the speech lacks has no bias to share.
        self.bias = None if namesakes is None else nn.Parameter(torch.zeros(len(namesakes)))

    def forward(self, inputs: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        shared = logits[:, self.namesakes] * (self.namesakes >= 0)
        return shared + functional.linear(inputs, self.weight, self.bias)


class LabelHead(nn.Module):
    """A label that has parts, as a set of features has, also scores as each of its parts does."""

    has_part: torch.Tensor  # labels × parts
    targets: torch.Tensor  # these three as in `Gold`
    soft: torch.Tensor | None
    counts: torch.Tensor | None

    def __init__(self, width: int, gold: Gold) -> None:
        super().__init__()
        self._gold = gold
        parts = list(map(gold.layer.parts_of, gold.layer.labels))
        names = sorted({name for of_label in parts for name in of_label})
        has_part = np.array([[name in of_label for name in names] for of_label in parts], "f4")
        keep(self, has_part=has_part, targets=gold.targets, soft=gold.soft, counts=gold.counts)
        self.by_label = nn.Linear(width, len(parts))
        self.by_part = nn.Parameter(torch.zeros(len(names), width))
        is_spoken = (gold.targets[: gold.written_from] != MISSING).any()
        is_written = gold.written_from < len(gold.targets)
        self.treebank = (
            _TreebankHabits(width, len(parts), gold.namesakes) if is_spoken and is_written else None
        )

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """Takes words × width, and returns the logits, as words × labels."""
        return functional.linear(inputs, self._weight(), self.by_label.bias)

    def loss(self, inputs: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
        """Takes words of one corpus, and the number of each one's token."""
        gold, logits, targets = self._gold, self(inputs), self.targets[tokens]
        weights = (targets != MISSING).float()
        if self.counts is not None:  # rare words are the ones that resemble unseen words
            weights = weights * self.counts[tokens] ** -gold.rare_word_weight
        if tokens[0] >= gold.written_from:
            logits = self.treebank(inputs, logits) if self.treebank else logits
        elif self.soft is not None and tokens[0] >= gold.taught_from:
            targets = self.soft[tokens - gold.taught_from]
        losses = functional.cross_entropy(
            logits, targets, ignore_index=MISSING, label_smoothing=gold.smoothing, reduction="none"
        )
        return (losses * weights).sum() / weights.sum().clamp(min=1e-12)

    def _weight(self) -> torch.Tensor:
        return self.by_label.weight + self.has_part @ self.by_part

    def arrays(self) -> dict[str, np.ndarray]:
        weight, bias = self._weight().detach(), self.by_label.bias.detach()
        return {"weight": weight.numpy(), "bias": bias.numpy().copy()}
