"""The settings of each tagger."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_validator

from lexadapt.core.settings import Settings
from lexadapt.taggers.systems import SYSTEMS
from lexadapt.vectors.settings import AerSettings

Probability = Annotated[float, Field(ge=0, lt=1)]
Accelerator = Literal["cpu", "gpu"]
System = Literal["crf", "nn", "nn-er", "nn-er-aer", "bilstm"]
FrozenPart = Literal["word2vec", "contexts", "endings", "usage"]
LearnedPart = Literal["words", "affixes", "lstm", "pretraining"]


class CrfSettings(Settings):
    c1: NonNegativeFloat
    c2: NonNegativeFloat
    iterations: PositiveInt
    longest_affix: PositiveInt


class Epochs(Settings):
    """Training length is a rule of the corpus size, so that no size needs a dev set of its own."""

    at_10k_words: PositiveFloat
    power: NonNegativeFloat
    at_least: PositiveInt

    def count(self, words: int) -> int:
        return max(self.at_least, round(self.at_10k_words * (10_000 / words) ** self.power))


class WindowSettings(Settings):
    width: PositiveInt
    hidden: PositiveInt
    activation: Literal["tanh", "relu"]
    pair_coverage: float = Field(gt=0, le=1)
    vector_length: PositiveFloat | None
    dropout: Probability
    batch_size: PositiveInt
    rate: PositiveFloat
    embedding_rate: PositiveFloat
    decay: bool
    epochs: Epochs

    @field_validator("width")
    @classmethod
    def _has_a_centre(cls, width: int) -> int:
        if width % 2 == 0:
            raise ValueError("the window is centred on its word, so its width is odd")
        return width


class PretrainingSettings(Settings):
    width: PositiveInt
    hidden: PositiveInt
    words: PositiveInt
    epochs: PositiveFloat
    common_words: PositiveInt
    classes: PositiveInt
    rate: PositiveFloat
    without: list[FrozenPart]


class BilstmSettings(Settings):
    dropout: Probability
    word_dropout: NonNegativeFloat
    case_dropout: Probability
    adversarial_push: NonNegativeFloat
    rare_word_weight: NonNegativeFloat
    label_smoothing: Probability
    batch_words: PositiveInt
    rate: PositiveFloat
    epochs: Epochs
    without: list[FrozenPart | LearnedPart]


class TaggerSettings(Settings):
    accelerator: Accelerator
    crf: CrfSettings
    window: WindowSettings
    aer: AerSettings
    pretraining: PretrainingSettings
    bilstm: BilstmSettings


def section_settings(system: str, values: dict[str, Any]) -> Settings:
    """A system's section of the config, from its plain values."""
    section: Any = TaggerSettings.model_fields[SYSTEMS[system].section].annotation
    return section(**values)
