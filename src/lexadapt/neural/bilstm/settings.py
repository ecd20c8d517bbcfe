"""The settings of the BiLSTM, and of its pretraining."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from lexadapt.core.errors import LexadaptError
from lexadapt.core.settings import Probability, Settings
from lexadapt.training.epochs import Epochs

FrozenPart = Literal["word2vec", "contexts", "endings", "usage"]
LearnedPart = Literal["affixes", "lstm", "pretraining", "written_case"]
Thresholds = dict[Literal["starts", "retraced"], Annotated[float, Field(gt=0, lt=1)]]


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
    thresholds: Thresholds


class Dropouts(Settings):
    dropout: Probability
    case_dropout: Probability


class OnEncoder(Settings):
    """What differs when the network reads a pretrained encoder."""

    width: PositiveInt
    hidden: PositiveInt
    bare_share: float = Field(ge=0, le=1)
    dropout: Probability
    rate: PositiveFloat
    batch_words: PositiveInt
    epochs: Epochs
    earlier_words: PositiveInt
    turn_words: PositiveInt
    turn_epochs: Epochs
    thresholds: Thresholds


class BilstmSettings(Settings):
    dropout: Probability
    case_dropout: Probability
    with_no_text: Dropouts
    with_encoder: OnEncoder
    adversarial_push: NonNegativeFloat
    rare_word_weight: NonNegativeFloat
    label_smoothing: Probability
    batch_words: PositiveInt
    rate: PositiveFloat
    adaptation_rate: PositiveFloat
    adaptation_epochs: PositiveFloat
    earlier_words: NonNegativeInt
    full_rate_corrections: PositiveInt
    treebank_until: float = Field(gt=0, le=1)
    epochs: Epochs
    compact: bool
    layers: LayerSettings
    turns: TurnSettings
    without: list[FrozenPart | LearnedPart]

    def on_encoder(self) -> Self:
        """Returns the settings with those of `with_encoder` in their places."""
        given = self.with_encoder
        of_layers = {"dropout": given.dropout, "epochs": given.epochs, "weight": 1}
        of_turns = {"epochs": given.turn_epochs, "thresholds": given.thresholds, "rate": given.rate}
        changes = {
            **{name: getattr(given, name) for name in ("dropout", "rate", "batch_words", "epochs")},
            "earlier_words": given.earlier_words,
            "case_dropout": 0,  # `bare_share` does that
            "adversarial_push": 0,
            "layers": self.layers.model_copy(update=of_layers),
            "turns": self.turns.model_copy(update=of_turns),
        }
        return self.model_copy(update=changes)

    def check_without_text(self, section: str) -> None:
        for part in self.without:
            if part in ("contexts", "endings", "pretraining"):
                raise LexadaptError(
                    f"{section}: `without: {part}` would change nothing, as there are ready "
                    "vectors but no written text"
                )
