"""A study's figures."""

from pathlib import Path

from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.figures import Curves, errors_by_category, learning_curves, save_figure
from lexadapt.evaluation.loss_curves import loss_curves
from lexadapt.evaluation.scores import count, read_frame
from lexadapt.evaluation.shifts import word_shifts
from lexadapt.pipeline.jobs.passed_on import run_of
from lexadapt.pipeline.jobs.rows import RowLayout, count_training_words, read_rows
from lexadapt.taggers.window.embedding import Refined
from lexadapt.vectors.lexicon import load_lexicon


def plot_errors(
    rows: list[RowLayout],
    predictions: list[Path],
    train: list[Path],
    resamples: int,
    study: str,
    curves: Path,
    curves_pdf: Path,
    by_category: Path,
    by_category_pdf: Path,
) -> None:
    counts = count(dict(read_rows(rows, predictions)))
    estimates = {cell: error_interval(counts[cell], resamples) for cell in counts}
    words = count_training_words(rows, train)
    save_figure(learning_curves([Curves(study, estimates, words)]), curves, curves_pdf)
    save_figure(errors_by_category(counts, study), by_category, by_category_pdf)


def plot_word_shifts(
    trained: Path,
    vectors: Path,
    predictions: Path,
    study: str,
    sizes: list[str],
    png: Path,
    pdf: Path,
) -> None:
    refined = Refined(run_of(trained, 1).parts["learned"], load_lexicon(vectors).space)
    save_figure(word_shifts(refined, read_frame(predictions), f"{study}, {sizes[0]}"), png, pdf)


def plot_losses(
    rows: list[RowLayout],
    losses: list[Path],
    study: str,
    png: Path,
    pdf: Path,
    pretraining: Path | None = None,
) -> None:
    folders = {(row.size, row.label): folder for row, folder in zip(rows, losses, strict=True)}
    save_figure(loss_curves(folders, pretraining, study), png, pdf)
