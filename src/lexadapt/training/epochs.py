"""How long a network trains."""

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from lexadapt.core.settings import Settings


class Epochs(Settings):
    """Training length is a rule of the corpus size, so that no size needs a dev set."""

    at_10k_words: PositiveFloat
    power: NonNegativeFloat
    at_least: PositiveInt

    def count(self, words: int) -> int:
        return max(self.at_least, round(self.at_10k_words * (10_000 / words) ** self.power))
