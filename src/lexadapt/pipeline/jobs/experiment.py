"""The tables of an experiment."""

from pathlib import Path
from statistics import mean

from lexadapt.evaluation import variants as compare
from lexadapt.evaluation.figures import gain_by_length, save_figures
from lexadapt.evaluation.scores import count
from lexadapt.evaluation.writing import write_tables
from lexadapt.pipeline.jobs.folders import notes_of
from lexadapt.pipeline.jobs.rows import Row, frames_of, words_of


def tabulate(
    out: Path,
    name: str,
    variants: dict[str, list[Row]],
    title: str,
    claims: bool,
    costs: bool,
    gains: bool,
    resamples: int,
    study: str,
    source: str,
) -> None:
    counts = {label: count(frames_of(rows)) for label, rows in variants.items()}
    notes = {
        label: {(r.size, r.label): _mean_notes(r) for r in rows} for label, rows in variants.items()
    }
    for label, own in notes.items():
        if perplexity := next(iter(own.values())).get("perplexity"):
            title += (
                f" The language model of {label} has a held-out perplexity of {perplexity:.0f}."
            )
    told = (resamples, title, source)
    made = {
        name: compare.cost_table(counts, notes, *told)
        if costs
        else compare.variant_table(counts, *told)
    }
    if claims:
        words = words_of(next(iter(variants.values())))
        made[f"{name}_claims"] = compare.variant_claims_table(counts, words, *told)
    if gains:
        made[f"{name}_gains"] = compare.gain_table(counts, notes, *told)
        save_figures({name: gain_by_length(made[f"{name}_gains"], study)}, out)
    write_tables(made, out)


def _mean_notes(row: Row) -> dict[str, float]:
    seeds = [notes_of(folder, seed) for seed, folder in enumerate(row.seeds, 1)]
    return {key: mean(notes[key] for notes in seeds) for key in seeds[0]}
