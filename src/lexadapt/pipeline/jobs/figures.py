"""The figures."""

from pathlib import Path

from lexadapt.core import archive
from lexadapt.corpus.sentence import count_words, load_sentences
from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.figures import errors_by_category, learning_curves, save_figures
from lexadapt.evaluation.scores import count, read_predictions
from lexadapt.evaluation.shifts import word_shifts
from lexadapt.taggers.window.embedding import Refined
from lexadapt.vectors.lexicon import load_lexicon


def draw(
    predictions: list[Path],
    partitions: list[Path],
    aer_run: list[Path],
    vectors: Path,
    figures: list[Path],
    resamples: int,
    study: str,
) -> None:
    frames = read_predictions(predictions)
    counts = count(frames)
    estimates = {cell: error_interval(own, resamples) for cell, own in counts.items()}
    words = {path.stem: count_words(load_sentences(path)) for path in partitions}
    made = {
        "learning_curves": learning_curves(estimates, words, study),
        "errors_by_category": errors_by_category(counts, study),
    }
    for run in aer_run:
        refined = Refined(archive.load(run, "run").parts["learned"], load_lexicon(vectors).space)
        size = run.parts[-3]
        made["word_shifts"] = word_shifts(refined, frames[size, "nn-er-aer"][0], f"{study}, {size}")
    save_figures(made, figures)
