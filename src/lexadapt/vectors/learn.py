"""Φ0, by the configured method."""

from lexadapt.core.archive import State
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.settings import VectorSettings
from lexadapt.vectors.space import Space, warn_if_alike
from lexadapt.vectors.stream import Texts


def learn_vectors(
    texts: Texts, lexicon: Lexicon, settings: VectorSettings, accelerator: str, threads: int
) -> State:
    """A Space's state, with the perplexity if a language model gave it."""
    notes = {}
    if settings.method == "none":
        space = Space.empty(settings.dimensions)
    elif settings.method == "nnlm":
        from lexadapt.vectors.nnlm import train_nnlm

        space, notes["perplexity"] = train_nnlm(texts.files(), settings, accelerator)
    else:
        from lexadapt.vectors.word2vec import train_word2vec

        space = train_word2vec(texts.files(), settings, threads)
    warn_if_alike(space)
    state = space.state()
    state.values["notes"] = notes
    return state
