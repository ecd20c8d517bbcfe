"""The CRF's settings."""

from pydantic import Field, NonNegativeFloat

from lexadapt.core.settings import Settings


class CrfSettings(Settings):
    c1: NonNegativeFloat
    c2: NonNegativeFloat
    iterations: int = Field(gt=0, lt=2**31)
    longest_affix: int = Field(gt=0, le=100)
