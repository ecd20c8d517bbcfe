"""How a teacher is fine-tuned, and how it teaches."""

from pydantic import Field, PositiveFloat, PositiveInt

from lexadapt.core.settings import Settings
from lexadapt.training.epochs import Epochs


class TeacherSettings(Settings):
    encoder: str = Field(min_length=1)
    rate: PositiveFloat
    batch_sentences: PositiveInt
    epochs: Epochs
    treebank_epochs: PositiveInt
    bfloat16: bool
    words: PositiveInt
    soft_labels: bool

    def unused(self) -> set[str]:
        return {"words", "soft_labels"}  # by training; they count when it teaches
