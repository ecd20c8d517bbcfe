"""The CRF's settings."""

from pydantic import Field, NonNegativeFloat, PositiveFloat

from lexadapt.core.settings import Settings

REACH = 2  # how many words to each side the CRF reads


class FeatureSettings(Settings):
    """Those that tagging needs too, and so a model stores."""

    word_weight: float = Field(gt=0, le=100)
    context_weight: float = Field(gt=0, le=100)
    longest_ngram: int = Field(gt=0, le=2 * REACH + 1)
    longest_affix: int = Field(gt=0, le=100)


class CrfSettings(FeatureSettings):
    c1: NonNegativeFloat
    c2: NonNegativeFloat
    all_possible_states: bool
    iterations: int = Field(gt=0, lt=2**31)


class CrfVectorsSettings(CrfSettings):
    vector_length: PositiveFloat
    reach: int = Field(ge=0, le=REACH)
