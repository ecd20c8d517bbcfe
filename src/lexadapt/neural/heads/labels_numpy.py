"""The trained head for labels, in NumPy alone: one linear map."""

from typing import NamedTuple, Self

import numpy as np

from lexadapt.io.archive import State


class Linear(NamedTuple):
    weight: np.ndarray  # inputs × outputs
    bias: np.ndarray

    @classmethod
    def of(cls, learned: State, name: str, inputs: int, outputs: int | None = None) -> Self:
        weight = learned.array(f"{name}.weight", outputs, inputs)
        return cls(weight.T, learned.array(f"{name}.bias", len(weight)))

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self.weight + self.bias
