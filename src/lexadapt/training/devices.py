"""The `accelerator` setting as a torch device."""

import torch

from lexadapt.core.errors import LexadaptError


def torch_device(accelerator: str) -> torch.device:
    if accelerator == "cpu":
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise LexadaptError("`accelerator` is gpu, but torch finds no CUDA device on this machine")
    return torch.device("cuda")
