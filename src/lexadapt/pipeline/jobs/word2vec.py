"""Training Φ0."""

from pathlib import Path

from lexadapt.vectors.formats import write_word2vec
from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import save_parts
from lexadapt.vectors.settings import VectorSettings
from lexadapt.vectors.space import warn_if_alike
from lexadapt.vectors.stream import Texts


def word2vec(
    settings: VectorSettings,
    accelerator: str,
    threads: int,
    losses: Path,
    vectors: Path,
    for_gensim: Path,
    tokens: Path | None = None,
    speech: Path | None = None,
) -> None:
    space, perplexity = learn_vectors(Texts(tokens, speech), settings, accelerator, threads, losses)
    warn_if_alike(space)
    state = space.state()
    state.values["notes"] = {"perplexity": perplexity} if perplexity else {}
    save_parts(vectors, space=state)
    write_word2vec(space, for_gensim, binary=True)
