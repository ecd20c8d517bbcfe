"""A study's tables, from the prediction files."""

import json
from itertools import accumulate, pairwise
from pathlib import Path

from lexadapt.corpus.sentence import count_words
from lexadapt.evaluation import analysis, results
from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.claims import claims_table
from lexadapt.evaluation.latex import gather_latex
from lexadapt.evaluation.scores import count
from lexadapt.evaluation.writing import write_tables
from lexadapt.pipeline.jobs.rows import Row, frames_of, partitions_of


def tables(
    out: Path,
    rows: list[Row],
    baseline: list[Row],
    corpus: Path,
    test_names: list[str],
    names: list[str],
    resamples: int,
    source: str,
) -> None:
    frames, partitions = frames_of(rows), partitions_of(rows)
    counts, words = count(frames), {size: count_words(own) for size, own in partitions.items()}
    estimates = {cell: error_interval(own, resamples) for cell, own in counts.items()}
    table2 = results.word_table(partitions, counts, source)
    made = {
        "table2": table2,
        "table2_check": results.check_word_table(table2, source),
        "uncertainty": results.uncertainty_table(counts, estimates, source),
        "differences": results.difference_table(
            counts, count(frames_of(baseline)), resamples, source
        ),
        "claims": claims_table(counts, words, resamples, source),
        "confusions": analysis.confusion_table(frames, source),
    }
    if "aer_examples" in names:
        made["aer_examples"] = analysis.aer_table(frames, source)
    for name in results.LAYOUTS:
        made[name] = results.error_table(name, counts, source)
        made[f"{name}_pm"] = results.margin_table(name, estimates, source)
    edges = accumulate(json.loads((corpus / "test_sizes.json").read_text()), initial=0)
    for name, (start, end) in zip(test_names, pairwise(edges), strict=True):
        part = count({cell: [f[start:end] for f in seeds] for cell, seeds in frames.items()})
        made[f"table5_{name}"] = results.error_table("table5", part, f"Only {name}. {source}")
    write_tables({name: made[name] for name in names}, out)
    gather_latex([out / f"{name}.tex" for name in names], out / "all_tables.tex")
