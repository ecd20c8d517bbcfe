"""The CRF's settings."""

from pydantic import Field, NonNegativeFloat, PositiveFloat

from lexadapt.core.settings import Settings

LONGEST_REACH = 2


class CrfSettings(Settings):
    c1: NonNegativeFloat
    c2: NonNegativeFloat
    iterations: int = Field(gt=0, lt=2**31)
    longest_affix: int = Field(gt=0, le=100)


class CrfVectorsSettings(CrfSettings):
    vector_length: PositiveFloat
    reach: int = Field(ge=0, le=LONGEST_REACH)
