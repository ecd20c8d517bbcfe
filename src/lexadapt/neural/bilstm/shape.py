"""The sizes of the network."""

from pydantic import PositiveInt

from lexadapt.core.settings import Settings
from lexadapt.neural.bilstm import likeness


class Shape(Settings, extra="ignore"):
    """That of the LSTMs over an encoder, as a model stores it."""

    affixes: list[str]
    width: PositiveInt
    hidden: PositiveInt
    without: list[str]
    compares_words: bool = False  # whether `likeness` is among its outputs

    @property
    def output_width(self) -> int:
        states = 0 if "lstm" in self.without else 4 * self.hidden
        return self.width + states + (likeness.WIDTH if self.compares_words else 0)
