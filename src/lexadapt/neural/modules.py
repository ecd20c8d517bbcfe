"""Small parts of torch that all our networks share."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import nn


def weights_of(module: nn.Module) -> dict[str, np.ndarray]:
    """The arrays share their memory with the module."""
    return {name: tensor.numpy() for name, tensor in module.state_dict().items()}


def resume(weights: Mapping[str, np.ndarray], earlier: Mapping[str, np.ndarray]) -> None:
    """Copies earlier weights in. Further rows, and those that are NaN there, are new and stay."""
    for name, array in earlier.items():
        if name in weights and weights[name].shape[1:] == array.shape[1:]:
            np.copyto(weights[name][: len(array)], array, where=~np.isnan(array))


def keep(module: nn.Module, **arrays: np.ndarray | None) -> None:
    """Gives a module data that moves with it to a GPU, but is no part of its weights."""
    for name, array in arrays.items():
        tensor = None if array is None else torch.from_numpy(array)
        module.register_buffer(name, tensor, persistent=False)


class Dropout(nn.Module):
    """torch's dropout draws its masks so slowly that they take a seventh of a step."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not (self.training and self._share):
            return inputs
        # Each random number of 64 bits serves as four of 16.
        random = inputs.new_empty(inputs.numel() // 4 + 1, dtype=torch.int64).random_(
            -(2**63), None
        )
        chances = random.view(torch.int16)[: inputs.numel()].view(inputs.shape)
        is_kept = chances >= int(2**16 * self._share) - 2**15
        return inputs * is_kept.to(inputs.dtype).div_(1 - self._share)
