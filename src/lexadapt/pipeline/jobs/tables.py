"""Every table, from the prediction files."""

import json
from itertools import accumulate, pairwise
from pathlib import Path

from lexadapt.corpus.sentence import load_sentences
from lexadapt.evaluation import analysis, results
from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.claims import claims_table
from lexadapt.evaluation.scores import count, read_predictions
from lexadapt.evaluation.table import gather_latex, write_tables


def write(
    predictions: list[Path],
    partitions: list[Path],
    test_sizes: Path,
    tables: list[Path],
    pages: list[Path],
    document: Path,
    test_names: list[str],
    gathered: list[str],
    resamples: int,
    source: str,
) -> None:
    frames = read_predictions(predictions)
    counts = count(frames)
    estimates = {cell: error_interval(own, resamples) for cell, own in counts.items()}
    table2 = results.word_table({p.stem: load_sentences(p) for p in partitions}, counts, source)
    made = {
        "table2": table2,
        "table2_check": results.check_word_table(table2, source),
        "uncertainty": results.uncertainty_table(counts, estimates, source),
        "claims": claims_table(counts, resamples, source),
        "confusions": analysis.confusion_table(frames, source),
    }
    if {"nn-er", "nn-er-aer"} <= {system for _, system in frames}:
        made["aer_examples"] = analysis.aer_table(frames, source)
    for name in results.LAYOUTS:
        made[name] = results.error_table(name, counts, source)
        made[f"{name}_pm"] = results.margin_table(name, estimates, source)
    edges = accumulate(json.loads(test_sizes.read_text()), initial=0)
    for name, (start, end) in zip(test_names, pairwise(edges), strict=True):
        part = count({cell: [f[start:end] for f in seeds] for cell, seeds in frames.items()})
        made[f"table5_{name}"] = results.error_table("table5", part, f"Only {name}. {source}")
    write_tables(made, tables + pages)
    gather_latex([document.with_stem(name) for name in gathered], document)
