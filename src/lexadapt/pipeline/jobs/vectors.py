"""Reading a study's ready vectors."""

from pathlib import Path

from lexadapt.vectors.lexicon import open_lexicon, save_parts
from lexadapt.vectors.space import warn_if_alike


def convert(ready: Path, vectors: Path) -> None:
    lexicon = open_lexicon(ready)
    warn_if_alike(lexicon.space)
    save_parts(vectors, **lexicon.state().parts)
