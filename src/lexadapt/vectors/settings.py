"""How vectors are learned from written text."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from lexadapt.core.limits import MAX_DIMENSIONS
from lexadapt.core.settings import Settings


class FastTextSettings(Settings):
    min_n: PositiveInt
    max_n: PositiveInt
    buckets: PositiveInt


class NnlmSettings(Settings):
    history: PositiveInt
    hidden: int = Field(ge=16)
    dropout: float = Field(ge=0, lt=1)
    rate: PositiveFloat
    batch_size: PositiveInt
    epochs: PositiveFloat


class VectorSettings(Settings):
    method: Literal["skipgram", "cbow", "fasttext", "nnlm", "none"]
    loss: Literal["negative", "hierarchical"]
    negatives: PositiveInt
    dimensions: int = Field(gt=0, le=MAX_DIMENSIONS)
    window: PositiveInt
    min_count: PositiveInt
    epochs: PositiveInt
    seed: int = Field(ge=0, lt=2**32)
    repeatable: bool
    fasttext: FastTextSettings
    nnlm: NnlmSettings

    def unused(self) -> set[str]:
        if self.method == "none":
            return set(type(self).model_fields) - {"method", "dimensions"}
        if self.method == "nnlm":
            return {"loss", "negatives", "window", "epochs", "repeatable", "fasttext"}
        unused = {"nnlm"} if self.method == "fasttext" else {"nnlm", "fasttext"}
        return unused | ({"negatives"} if self.loss == "hierarchical" else set())

    def uses_every_core(self) -> bool:
        return not self.repeatable and self.method not in ("nnlm", "none")


class ContextSettings(Settings):
    vocabulary: PositiveInt
    common_words: PositiveInt
    classes: PositiveInt
    dimensions: int = Field(gt=0, le=MAX_DIMENSIONS)
    longest_ending: PositiveInt
