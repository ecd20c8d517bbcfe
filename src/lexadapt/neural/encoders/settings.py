"""Which pretrained encoder to use."""

from pydantic import Field, PositiveInt

from lexadapt.core.settings import Settings


class Pin(Settings):
    revision: str
    credit: str


class EncoderSettings(Settings):
    name: str | None = Field(min_length=1)
    layers: PositiveInt
    pins: dict[str, Pin]

    @property
    def pin(self) -> Pin | None:
        return self.pins.get(self.name or "")
