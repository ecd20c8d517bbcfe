"""Reading a study's ready vectors."""

from pathlib import Path

from lexadapt.vectors.lexicon import open_lexicon, save_parts


def convert(ready: Path, vectors: Path) -> None:
    save_parts(vectors, **open_lexicon(ready).state().parts)
