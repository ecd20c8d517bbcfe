"""A second tagset, such as UPOS beside Penn's tags, or any column of labels."""

from typing import Literal, Self

from lexadapt.corpus.tags import NO_TAG, PUNCT, check_count
from lexadapt.layers.agreement import AgreeingLayer
from lexadapt.layers.layer import Layer
from lexadapt.taggers.data import TrainingData

TAGSETS = ("upos", "xpos")


class LabelLayer(Layer):
    kind: Literal["label"] = "label"

    def learning(self, data: TrainingData) -> Self:
        check_count((layer := super().learning(data)).labels)
        return layer


class TagsetLayer(AgreeingLayer):
    kind: Literal["tagset"] = "tagset"

    def learning(self, data: TrainingData) -> Self:
        check_count((layer := super().learning(data)).labels)
        return layer

    def value_of_mark(self, form: str) -> str:
        return PUNCT if self.name == "upos" else NO_TAG
