"""A study's figures."""

from pathlib import Path

from lexadapt.paper.scores.bootstrap import error_interval
from lexadapt.paper.scores.counts import count, read_frame
from lexadapt.paper.tables.figures import Curves, errors_by_category, learning_curves, save_figure
from lexadapt.paper.tables.loss_curves import loss_curves
from lexadapt.paper.tables.shifts import shift_table, word_shifts
from lexadapt.paper.tables.writing import write_table
from lexadapt.paper.window.embedding import Refined
from lexadapt.pipeline.jobs.passed_on import run_of
from lexadapt.pipeline.jobs.rows import RowLayout, count_training_words, read_rows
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


def measure_shifts(
    trained: list[Path],
    vectors: Path,
    predictions: list[Path],
    study: str,
    sizes: list[str],
    source: str,
    tsv: Path,
    latex: Path,
    page: Path,
    png: Path,
    pdf: Path,
) -> None:
    """Each list has an item for each size. The picture shows the smallest."""
    space = load_lexicon(vectors).space
    runs = {
        size: (Refined(run_of(run, 1).parts["learned"], space), read_frame(file))
        for size, run, file in zip(sizes, trained, predictions, strict=True)
    }
    write_table(shift_table(runs, source), tsv, latex, page)
    save_figure(word_shifts(*runs[sizes[0]], f"{study}, {sizes[0]}"), png, pdf)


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
