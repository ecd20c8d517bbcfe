"""How vectors are learned from written text, and how a refinement is carried."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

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
    dimensions: PositiveInt
    window: PositiveInt
    min_count: PositiveInt
    epochs: PositiveInt
    seed: NonNegativeInt
    repeatable: bool
    fasttext: FastTextSettings
    nnlm: NnlmSettings


class ContextSettings(Settings):
    vocabulary: PositiveInt
    common_words: PositiveInt
    classes: PositiveInt
    dimensions: PositiveInt
    longest_ending: PositiveInt


class AerSettings(Settings):
    method: Literal["neighbours", "ridge"]
    k: PositiveInt
    ridge_penalty: PositiveFloat
