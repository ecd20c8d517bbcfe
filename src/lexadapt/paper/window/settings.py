"""The window network's settings."""

from typing import Literal, NamedTuple, Self

from pydantic import (
    Field,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from lexadapt.core.settings import Probability, Settings
from lexadapt.training.epochs import Epochs


class Rates(NamedTuple):
    """The learning rates for a batch's mean loss."""

    layers: float
    vectors: float


class WindowSettings(Settings):
    width: PositiveInt
    hidden: PositiveInt
    activation: Literal["tanh", "relu"]
    pair_coverage: float = Field(gt=0, le=1)
    vector_length: PositiveFloat | None
    dropout: Probability
    batch_size: PositiveInt
    rate_per_sample: PositiveFloat
    rate: PositiveFloat | None
    embedding_rate: PositiveFloat | None
    refine: Literal["vectors", "lengths", "directions"]
    decay: bool
    epochs: Epochs
    unseen_in_nn: Literal["vector", "unknown"]

    @property
    def rates(self) -> Rates:
        layers = self.rate or self.batch_size * self.rate_per_sample
        return Rates(layers, self.embedding_rate or layers)

    def unused(self) -> set[str]:
        return {"rate_per_sample"} if self.rate else set()

    @field_validator("width")
    @classmethod
    def _has_a_centre(cls, width: int) -> int:
        if width % 2 == 0:
            raise ValueError("the window is centred on its word, so its width is odd")
        return width

    @model_validator(mode="after")
    def _constrains_single_steps(self) -> Self:
        if self.refine != "vectors" and self.batch_size != 1:
            raise ValueError(f"`refine: {self.refine}` needs `batch_size: 1`")
        return self


class AerSettings(Settings):
    method: Literal["neighbours", "ridge"]
    k: PositiveInt
    ridge_penalty: PositiveFloat

    def unused(self) -> set[str]:
        return {"k"} if self.method == "ridge" else {"ridge_penalty"}
