"""The whole network, over any encoder and under any decoders, and the one function that fits it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from lexadapt.io.archive import State
from lexadapt.neural.batches import Batch, batches_of
from lexadapt.neural.bilstm.context import Context, Inputs
from lexadapt.neural.heads.decoder import Decoder
from lexadapt.taggers.system import Trial
from lexadapt.training import loop, schedules


class Objective(NamedTuple):
    weights: Mapping[str, float] = {}  # of each decoder's loss, if not 1
    case_dropout: float = 0  # the share of sentences that lose their capitals
    adversarial_push: float = 0
    written_from: int | None = None  # the first token of a treebank


class Rates(NamedTuple):
    full: float
    slow: Sequence[nn.Parameter] = ()
    slow_share: float = 1  # of the full rate


class Network(nn.Module):
    """Its output is its loss on a batch of one corpus."""

    def __init__(
        self, context: Context, decoders: Mapping[str, Decoder], objective: Objective
    ) -> None:
        super().__init__()
        self.context, self.decoders, self._objective = context, nn.ModuleDict(decoders), objective
        self._decoders = decoders
        # Added to every written word, so that the heads can tell whose guidelines apply.
        self.written = nn.Parameter(torch.zeros(context.shape.width))

    def forward(self, *tensors: torch.Tensor) -> torch.Tensor:
        batch, objective = Batch(*tensors), self._objective
        vectors, flags = self.context.embed(batch)
        if objective.written_from is not None and batch.tokens[1, 0] >= objective.written_from:
            vectors = vectors + self.written
        if objective.case_dropout:  # as in a recogniser's output
            chances = torch.rand(len(batch.lengths), device=flags.device)
            flags[:, chances <= objective.case_dropout, 0] = 0
        if objective.adversarial_push:
            return self._adversarial_loss(Inputs(vectors, flags), batch)
        return self._loss(Inputs(vectors, flags), batch)

    def _loss(self, inputs: Inputs, batch: Batch) -> torch.Tensor:
        states, weights = self.context(inputs, batch), self._objective.weights
        losses = [weights.get(name, 1) * x(states, batch) for name, x in self._decoders.items()]
        return torch.stack(losses).sum()

    def _adversarial_loss(self, inputs: Inputs, batch: Batch) -> torch.Tensor:
        """The mean loss on the sentences, and on the same pushed the way that hurts most."""
        vectors, flags = inputs
        # One backward pass gives that way, and the clean half of the layers' gradients.
        clean = vectors.detach().requires_grad_()
        clean_half = self._loss(Inputs(clean, flags), batch) / 2
        clean_half.backward()
        gradient = clean.grad
        assert gradient is not None
        direction = gradient / gradient.norm(dim=(0, 2), keepdim=True).clamp(min=1e-12)
        norms = vectors.detach().norm(dim=-1).mean() * batch.lengths[:, None].sqrt()
        push = self._objective.adversarial_push * norms * direction
        pushed_half = self._loss(Inputs(vectors + push, flags), batch) / 2
        # This term is zero. It only hands the clean half's gradient on to the embeddings.
        handed_on = ((vectors - vectors.detach()) * gradient).sum()
        return clean_half.detach() + pushed_half + handed_on

    def state(self) -> State:
        learned = self.context.state()
        learned.parts = {name: decoder.state() for name, decoder in self._decoders.items()}
        return learned


def fit_network(
    network: Network,
    lengths: np.ndarray,
    groups: list[np.ndarray],
    rates: Rates,
    trial: Trial,
    label: str,
) -> State:
    """Takes each sentence's length, and the numbers of each batch's sentences.

    Returns the context's weights, with each decoder's as a part.
    """
    slow = set(map(id, rates.slow))
    parameters: list[dict[str, Any]] = [
        {"params": [weight for weight in network.parameters() if id(weight) not in slow]},
        {"params": list(rates.slow), "lr": rates.full * rates.slow_share},
    ]
    optimizer = torch.optim.Adam(parameters, rates.full, (0.9, 0.98), fused=True)
    rate = schedules.linear_decay(len(groups), warmup=20)
    batches = map(tuple, batches_of(lengths, groups))
    loop.minimise(
        network, optimizer, rate, batches, len(groups), trial.accelerator, label, trial.loss_folder
    )
    return network.state()
