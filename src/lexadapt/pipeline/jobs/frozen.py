"""Storing a pretrained encoder as `bilstm` reads it."""

from pathlib import Path

from lexadapt.neural.encoders.export import export
from lexadapt.neural.encoders.settings import EncoderSettings
from lexadapt.vectors.lexicon import save_parts


def freeze_encoder(settings: EncoderSettings, frozen: Path) -> None:
    save_parts(frozen, pretrained=export(settings))
