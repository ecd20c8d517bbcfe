"""The settings of the BiLSTM, and of its pretraining."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from lexadapt.core.errors import LexadaptError
from lexadapt.core.settings import Probability, Settings
from lexadapt.training.epochs import Epochs

FrozenPart = Literal["word2vec", "contexts", "endings", "usage"]
LearnedPart = Literal["affixes", "lstm", "pretraining", "written_case"]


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

    @property
    def reads_word2vec(self) -> bool:
        """The input `usage` tells, among other things, whether a word has such a vector."""
        return not {"word2vec", "usage"} <= set(self.without)


class LayerShape(Settings):
    width: PositiveInt
    hidden: PositiveInt
    dropout: Probability
    epochs: Epochs


class LayerSettings(LayerShape):
    weight: PositiveFloat


class TurnSettings(LayerShape):
    batch_words: PositiveInt
    rate: PositiveFloat
    full_rate_words: PositiveInt
    thresholds: dict[Literal["starts", "retraced"], Annotated[float, Field(gt=0, lt=1)]]


class Dropouts(Settings):
    dropout: Probability
    case_dropout: Probability


class BilstmSettings(Settings):
    dropout: Probability
    case_dropout: Probability
    with_no_text: Dropouts
    adversarial_push: NonNegativeFloat
    rare_word_weight: NonNegativeFloat
    label_smoothing: Probability
    batch_words: PositiveInt
    rate: PositiveFloat
    adaptation_rate: PositiveFloat
    adaptation_epochs: PositiveFloat
    earlier_words: NonNegativeInt
    treebank_until: float = Field(gt=0, le=1)
    epochs: Epochs
    compact: bool
    layers: LayerSettings
    turns: TurnSettings
    without: list[FrozenPart | LearnedPart]

    def check_without_text(self, section: str) -> None:
        for part in self.without:
            if part in ("contexts", "endings", "pretraining"):
                raise LexadaptError(
                    f"{section}: `without: {part}` would change nothing, as there are ready "
                    "vectors but no written text"
                )
