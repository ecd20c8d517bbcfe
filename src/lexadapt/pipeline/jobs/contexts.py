"""Counting each word's neighbours."""

from pathlib import Path

from lexadapt.vectors.counting import count_contexts
from lexadapt.vectors.lexicon import save_parts
from lexadapt.vectors.settings import ContextSettings
from lexadapt.vectors.stream import Texts


def contexts(
    settings: ContextSettings, counted: Path, tokens: Path | None = None, speech: Path | None = None
) -> None:
    save_parts(counted, contexts=count_contexts(Texts(tokens, speech).files(), settings).state())
