"""What the BiLSTM minimises on a batch of one corpus."""

import torch
from torch import nn
from torch.nn import functional

from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.layer_network import LayerLoss
from lexadapt.taggers.bilstm.network import Grid, Network, Types
from lexadapt.taggers.bilstm.settings import BilstmSettings
from lexadapt.taggers.mixing import Mixed, TreebankHead


class Loss(nn.Module):
    frozen: torch.Tensor  # as in `Types`
    affixes: torch.Tensor
    uses: torch.Tensor  # each form's count, and then the boundary's
    flags: torch.Tensor  # tokens × 3
    gold: torch.Tensor  # each token's tag
    soft: torch.Tensor | None  # taught tokens × tags: the teacher's probabilities

    def __init__(
        self,
        network: Network,
        mixed: Mixed,
        uses: list[int],
        settings: BilstmSettings,
        layers: LayerLoss | None = None,
    ) -> None:
        super().__init__()
        self.network, self.settings, self.layers = network, settings, layers
        self.taught_from, self.written_from = mixed.taught_from, mixed.written_from
        buffers = network.types(mixed.tokens.forms)._asdict() | {
            "uses": torch.tensor([*uses, len(mixed.tokens.lengths)]),
            "flags": torch.from_numpy(inputs.flags(mixed.tokens)),
            "gold": torch.from_numpy(mixed.gold),
            "soft": None if mixed.soft is None else torch.from_numpy(mixed.soft),
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor)
        width = network.flags.out_features
        self.treebank_head = TreebankHead(width, mixed.namesakes)
        # Added to every written word, so that the layers can tell whose guidelines apply.
        self.written = nn.Parameter(torch.zeros(width))

    def forward(self, *batch: torch.Tensor) -> torch.Tensor:
        grid, settings = Grid(*batch), self.settings
        rows, places = grid.types.unique(return_inverse=True)
        types = Types(self.frozen[rows], self.affixes[rows])
        # Positions × sentences × width. Each distinct form is embedded once.
        embedded = functional.embedding(places, self.network.embed(types))
        if grid.tokens[1, 0] >= self.written_from:
            embedded = embedded + self.written
        flags = self.flags[grid.tokens]
        # Some sentences lose their capitals, as a recogniser's output does.
        keeps_capitals = self._chance(len(grid.lengths)) > settings.case_dropout
        flags[:, ~keeps_capitals, 0] = 0
        if not settings.adversarial_push:
            return self._loss(embedded, flags, grid)
        # Adversarial training: the same sentences again, pushed the way that hurts most.
        # One backward pass gives that way, and the clean half of the layers' gradients.
        clean = embedded.detach().requires_grad_()
        clean_half = self._loss(clean, flags, grid) / 2
        clean_half.backward()
        gradient = clean.grad
        assert gradient is not None
        direction = gradient / gradient.norm(dim=(0, 2), keepdim=True).clamp(min=1e-12)
        norms = embedded.detach().norm(dim=-1).mean() * grid.lengths[:, None].sqrt()
        push = settings.adversarial_push * norms * direction
        pushed_half = self._loss(embedded + push, flags, grid) / 2
        # This term is zero. It only hands the clean half's gradient on to the embeddings.
        handed_on = ((embedded - embedded.detach()) * gradient).sum()
        return clean_half.detach() + pushed_half + handed_on

    def _loss(self, embedded: torch.Tensor, flags: torch.Tensor, grid: Grid) -> torch.Tensor:
        tokens = grid.tokens[grid.tokens >= 0]
        encoded = self.network.encode(embedded, flags, grid)
        of_layers = self.settings.layers.weight * self.layers(encoded, grid) if self.layers else 0
        hidden = self.network.hidden(encoded)
        scores, targets = self.network.head[-1](hidden), self.gold[tokens]
        if tokens[0] >= self.written_from:
            scores = self.treebank_head(hidden, scores)
        elif tokens[0] >= self.taught_from and self.soft is not None:
            targets = self.soft[tokens - self.taught_from]
        losses = functional.cross_entropy(
            scores, targets, label_smoothing=self.settings.label_smoothing, reduction="none"
        )
        # Rare words weigh more: they are the ones that resemble unseen words.
        weights = self.uses[grid.types[grid.tokens >= 0]] ** -self.settings.rare_word_weight
        return (losses * weights).sum() / weights.sum() + of_layers

    def _chance(self, count: int) -> torch.Tensor:
        return torch.rand(count, device=self.gold.device)
