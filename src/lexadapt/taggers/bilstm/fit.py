"""Fine-tuning the encoder, with the task's own tables and head, on tagged words."""

import logging
from collections import Counter
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexadapt.core import training
from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Task
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.network import (
    Grid,
    Network,
    Types,
    by_length,
    load_weights,
    make_grid,
    weights_of,
)
from lexadapt.taggers.settings import BilstmSettings
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)

# The encoder's size when none was pretrained.
_OWN_SHAPE: dict[str, Any] = {"width": 128, "hidden": 128, "without": []}


class _Loss(nn.Module):
    frozen: torch.Tensor
    word: torch.Tensor
    affixes: torch.Tensor
    uses: torch.Tensor
    flags: torch.Tensor
    gold: torch.Tensor

    def __init__(self, network: Network, task: Task, uses: list[int], own: BilstmSettings) -> None:
        super().__init__()
        self.network, self.settings = network, own
        buffers = network.types(task.tokens.forms)._asdict() | {
            "uses": torch.tensor([*uses, len(task.tokens.lengths)]),
            "flags": torch.from_numpy(inputs.flags(task.tokens)),
            "gold": torch.from_numpy(task.gold),
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor)

    def forward(self, *batch: torch.Tensor) -> torch.Tensor:
        grid, settings = Grid(*batch), self.settings
        rows, places = grid.types.unique(return_inverse=True)
        embedded = functional.embedding(places, self.network.embed(self._noisy_types(rows)))
        flags = self.flags[grid.tokens]
        # Some sentences lose their capitals, as a recogniser's output does.
        flags[..., 0] *= self._chance(len(grid.lengths)) > settings.case_dropout
        if not settings.adversarial_push:
            return self._loss(embedded, flags, grid)
        # Adversarial training: the same sentences again, pushed the way that hurts most.
        # One backward pass gives that way, and the clean half of the layers' gradients.
        clean = embedded.detach().requires_grad_()
        (self._loss(clean, flags, grid) / 2).backward()
        gradient = clean.grad
        assert gradient is not None
        direction = gradient / gradient.norm(dim=(0, 2), keepdim=True).clamp(min=1e-12)
        norms = embedded.detach().norm(dim=-1).mean() * grid.lengths[:, None].sqrt()
        push = settings.adversarial_push * norms * direction
        # The last term hands the clean half on to the embeddings.
        return self._loss(embedded + push, flags, grid) / 2 + (embedded * gradient).sum()

    def _loss(self, embedded: torch.Tensor, flags: torch.Tensor, grid: Grid) -> torch.Tensor:
        losses = functional.cross_entropy(
            self.network(embedded, flags, grid),
            self.gold[grid.tokens[grid.tokens >= 0]],
            label_smoothing=self.settings.label_smoothing,
            reduction="none",
        )
        # Rare words weigh more: they are the ones that resemble unseen words.
        weights = self.uses[grid.types[grid.tokens >= 0]] ** -self.settings.rare_word_weight
        return (losses * weights).sum() / weights.sum()

    def _noisy_types(self, rows: torch.Tensor) -> Types:
        """Hide a rare word's own row now and then, as an unseen word has none."""
        strength = self.settings.word_dropout
        has_row = self._chance(len(rows)) > strength / (strength + self.uses[rows])
        return Types(self.frozen[rows], self.word[rows] * has_row, self.affixes[rows])

    def _chance(self, count: int) -> torch.Tensor:
        return torch.rand(count, device=self.gold.device)


def fit(
    task: Task, lexicon: Lexicon, settings: BilstmSettings, seed: int, accelerator: str
) -> State:
    if not lexicon.contexts:
        logger.warning(
            "bilstm has word vectors but no written text, so it lacks its count vectors, its "
            "vectors of endings and its pretraining, and will be less accurate. `lexadapt embed`, "
            "or a study's `written`, gives them"
        )
    shape = lexicon.encoder.values if lexicon.encoder else _OWN_SHAPE
    without = [*shape["without"], *settings.without]
    tokens = task.tokens
    words = [normalise(form) for form in tokens.forms]
    counts = Counter(words[form] for form in tokens.ids)
    layout: dict[str, Any] = {
        "words": sorted(counts),
        "width": shape["width"],
        "hidden": shape["hidden"],
        "tags": len(task.tags),
        "without": without,
    }
    groups = _epochs(tokens.lengths, settings, np.random.default_rng(seed))
    starts = tokens.lengths.cumsum() - tokens.lengths
    frozen = inputs.Frozen(lexicon, without)
    with training.repeatable(seed):
        network = Network(frozen, **layout, dropout=settings.dropout)
        if lexicon.encoder and "pretraining" not in without:
            load_weights(network.encoder, lexicon.encoder)
        uses = [counts[word] for word in words]
        loss = _Loss(network, task, uses, settings)
        optimizer = torch.optim.Adam(network.parameters(), settings.rate, (0.9, 0.98), fused=True)
        rate = training.linear_decay(len(groups), warmup=20)
        batches = (tuple(make_grid(tokens, starts, group)) for group in groups)
        training.minimise(loss, optimizer, rate, batches, len(groups), accelerator, "bilstm")
    return State(layout, weights_of(network))


def _epochs(
    lengths: np.ndarray, settings: BilstmSettings, generator: np.random.Generator
) -> list[np.ndarray]:
    """Every batch of the training, each of sentences of about one length."""
    words = lengths.sum()
    # Batches grow with the corpus, as a step's fixed cost is most of a small one.
    size = round(settings.batch_words * max(1, words / 10_000) ** 0.5)
    batches: list[np.ndarray] = []
    for _ in range(settings.epochs.count(words)):
        groups = by_length(lengths, lengths + 3 * generator.random(len(lengths)), size)
        batches += [groups[position] for position in generator.permutation(len(groups))]
    return batches
