"""Pretraining the encoder of `bilstm`."""

from pathlib import Path

from lexadapt.neural.bilstm import pretrain as language_models
from lexadapt.neural.bilstm.settings import PretrainingSettings
from lexadapt.vectors.lexicon import load_lexicon, save_parts
from lexadapt.vectors.stream import Texts


def pretrain(
    contexts: Path,
    settings: PretrainingSettings,
    accelerator: str,
    encoder: Path,
    losses: Path,
    tokens: Path | None = None,
    speech: Path | None = None,
    vectors: Path | None = None,
) -> None:
    losses.mkdir(parents=True, exist_ok=True)  # too short a text has no step to log
    texts, lexicon = Texts(tokens, speech), load_lexicon(vectors, contexts)
    weights = language_models.pretrain(texts, lexicon, settings, accelerator, losses)
    save_parts(encoder, encoder=weights)
