"""A study's figures."""

from pathlib import Path

from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.figures import Curves, errors_by_category, learning_curves, save_figures
from lexadapt.evaluation.scores import count
from lexadapt.evaluation.shifts import word_shifts
from lexadapt.pipeline.jobs.folders import lexicon_of, run_of
from lexadapt.pipeline.jobs.rows import Row, frames_of, words_of
from lexadapt.taggers.window.embedding import Refined


def figures(
    out: Path,
    rows: list[Row],
    resamples: int,
    study: str,
    shifts: tuple[Row, Path, list[Path]] | None,
) -> None:
    """`shifts` is the full system's row, its runs and its lexicon."""
    counts = count(frames := frames_of(rows))
    estimates = {cell: error_interval(own, resamples) for cell, own in counts.items()}
    made = {
        "learning_curves": learning_curves([Curves(study, estimates, words_of(rows))]),
        "errors_by_category": errors_by_category(counts, study),
    }
    if shifts:
        row, trained, lexicon = shifts
        refined = Refined(run_of(trained, 1).parts["learned"], lexicon_of(lexicon).space)
        made["word_shifts"] = word_shifts(
            refined, frames[row.size, row.label][0], f"{study}, {row.size}"
        )
    save_figures(made, out)
