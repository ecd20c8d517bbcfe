"""Φ0, trained on the written text."""

from pathlib import Path

from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import save_parts
from lexadapt.vectors.settings import VectorSettings


def train(
    text: Path, vectors: Path, settings: VectorSettings, accelerator: str, threads: int
) -> None:
    save_parts(vectors, space=learn_vectors(text, settings, threads, accelerator))
