"""The settings of the BiLSTM, and of its pretraining."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from lexadapt.core.settings import Probability, Settings
from lexadapt.taggers.epochs import Epochs

FrozenPart = Literal["word2vec", "contexts", "endings", "usage"]
LearnedPart = Literal["words", "affixes", "lstm", "pretraining"]


class PretrainingSettings(Settings):
    width: PositiveInt
    hidden: PositiveInt
    words: PositiveInt
    epochs: PositiveFloat
    speech_epochs: PositiveFloat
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
    adaptation_rate: PositiveFloat
    treebank_until: float = Field(gt=0, le=1)
    epochs: Epochs
    compact: bool
    without: list[FrozenPart | LearnedPart]

    def needs_text(self) -> list[str]:
        return [
            f"without: {p}" for p in self.without if p in ("contexts", "endings", "pretraining")
        ]
