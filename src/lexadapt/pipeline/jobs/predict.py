"""Tagging the test set with trained runs."""

from pathlib import Path

from lexadapt.core import archive
from lexadapt.corpus.sentence import load_sentences
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.taggers.run import Predictor
from lexadapt.vectors.lexicon import load_lexicon


def predict(runs: list[Path], lexicon: list[Path], test: Path, predictions: list[Path]) -> None:
    sentences, loaded = load_sentences(test), load_lexicon(*lexicon)
    for run, path in zip(runs, predictions, strict=True):
        predictor = Predictor(archive.load(run, "run"), loaded)
        write_predictions(path, predictor, sentences, loaded.space.index)
