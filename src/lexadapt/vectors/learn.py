"""Φ0, by the configured method."""

from pathlib import Path

from lexadapt.core.archive import State
from lexadapt.vectors.settings import VectorSettings
from lexadapt.vectors.space import Space


def learn_vectors(text: Path, settings: VectorSettings, threads: int, accelerator: str) -> State:
    """A Space's state, with the perplexity if a language model gave it."""
    if settings.method == "none":
        return Space.empty(settings.dimensions).state()
    if settings.method == "nnlm":
        from lexadapt.vectors.nnlm import train_nnlm

        space, perplexity = train_nnlm(text, settings, accelerator)
        state = space.state()
        state.values["perplexity"] = perplexity
        return state
    from lexadapt.vectors.word2vec import train_word2vec

    return train_word2vec(text, settings, threads).state()
