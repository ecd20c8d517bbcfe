"""AER, on the trained runs of NN+ER."""

from pathlib import Path

from lexadapt.core import archive
from lexadapt.taggers.window.carry import carry
from lexadapt.vectors.lexicon import load_lexicon
from lexadapt.vectors.settings import AerSettings


def refine(
    refined: list[Path], vectors: Path, runs: list[Path], settings: AerSettings, accelerator: str
) -> None:
    trained = (archive.load(path, "run") for path in refined)
    carried = carry(trained, load_lexicon(vectors).space, settings, accelerator)
    for run, path in zip(carried, runs, strict=True):
        archive.save(run, path, "run")
