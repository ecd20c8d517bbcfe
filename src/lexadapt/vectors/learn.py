"""Φ0, by the configured method."""

from pathlib import Path

from lexadapt.vectors.settings import VectorSettings
from lexadapt.vectors.space import Space
from lexadapt.vectors.stream import Texts


def learn_vectors(
    texts: Texts,
    settings: VectorSettings,
    accelerator: str,
    threads: int,
    loss_folder: Path | None = None,
) -> tuple[Space, float | None]:
    """Returns the vectors, and the held-out perplexity if a language model gave them."""
    perplexity = None
    if settings.method == "none":
        space = Space.empty(settings.dimensions)
    elif settings.method == "nnlm":
        from lexadapt.vectors.nnlm import train_nnlm

        space, perplexity = train_nnlm(texts.files(), settings, accelerator, loss_folder)
    else:
        from lexadapt.vectors.word2vec import train_word2vec

        space = train_word2vec(texts.files(), settings, threads)
    return space, perplexity
