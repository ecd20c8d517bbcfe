"""The paper's Tables 2-4, our Table 5, and their uncertainty."""

import math
from collections.abc import Container, Mapping, Sequence

import numpy as np

from lexadapt.corpus.sentence import Sentence, by_dialog, count_words
from lexadapt.paper.categories import CATEGORIES
from lexadapt.paper.scores.bootstrap import Estimate, difference_interval
from lexadapt.paper.scores.counts import SCORED, Cell, Counts
from lexadapt.paper.tables.published import AER, CRF, ER, NN, published, published_words
from lexadapt.paper.tables.table import Table, Value, show

# Each table's systems (None for all), how many of SCORED it shows, and what it is about.
LAYOUTS: dict[str, tuple[tuple[str, ...] | None, int, str]] = {
    "table3": ((CRF, AER), 3, "the CRF baseline against the paper's full system"),
    "table4": ((NN, ER, AER), 3, "frozen vectors, ER, and ER with AER"),
    "table5": (None, 5, "every system, on every kind of word"),
}


def word_table(
    partitions: Mapping[str, list[Sentence]], counts: Mapping[Cell, Counts], source: str
) -> Table:
    tested = {train: of_cell.words[0, :, 1:].sum(axis=0) for (train, _), of_cell in counts.items()}
    rows: list[list[Value]] = [
        [name, len(by_dialog(sentences)), count_words(sentences), *map(int, tested[name])]
        for name, sentences in partitions.items()
    ]
    caption = (
        "Size of each training partition, and test words by kind: in both the training and the "
        "embedding vocabulary (W1), in the latter alone (W2), "
        f"the former alone (W3) or neither (W4). {source}"
    )
    return Table(["train", "dialogs", "words", *CATEGORIES], rows, caption)


def distinct_word_table(counts: Mapping[Cell, Counts], source: str) -> Table:
    by_size = {train: of_cell.distinct for (train, _), of_cell in counts.items()}
    rows: list[list[Value]] = [[train, *distinct] for train, distinct in by_size.items()]
    return Table(["train", *SCORED], rows, f"Distinct test words of each kind. {source}")


def check_word_table(ours: Table, source: str) -> Table:
    """Returns, for holders of DECODA, whether their set-up gives the paper's Table 2."""
    rows: list[list[Value]] = []
    for train, _, words, *kinds in ours.rows:
        if train not in published_words():
            continue
        paper_words, *paper_kinds = map(int, published().loc[train, "counts"])
        our_counts = [int(words), sum(map(int, kinds)), *map(int, kinds)]
        paper = [paper_words, sum(paper_kinds), *paper_kinds]
        for name, a, b in zip(["words", "test words", *CATEGORIES], our_counts, paper, strict=True):
            rows.append([train, name, b, a, "yes" if a == b else "no"])
    caption = (
        "Table 2 beside the published one. Training and test words should match; W1 to W4 also "
        f"depend on the Wikipedia dump. {source}"
    )
    return Table(["train", "count", "published", "ours", "matches"], rows, caption)


def error_table(name: str, counts: Mapping[Cell, Counts], source: str) -> Table:
    systems, shown, subject = LAYOUTS[name]
    cells = {
        cell: of_cell.marked(of_cell.mean().tolist())[:shown] for cell, of_cell in counts.items()
    }
    caption = f"POS error (%), mean over seeds: {subject}. {source}"
    return _by_system(cells, systems, shown, caption)


def margin_table(
    name: str, counts: Mapping[Cell, Counts], estimates: Mapping[Cell, Estimate], source: str
) -> Table:
    systems, shown, subject = LAYOUTS[name]
    cells = {
        cell: counts[cell].marked(
            value if math.isnan(half) else f"{show(value)} ± {show(half)}"
            for value, half in zip(estimate.value, (estimate.high - estimate.low) / 2, strict=True)
        )[:shown]
        for cell, estimate in estimates.items()
    }
    caption = f"POS error (%) ± half its 95% interval over dialogs and seeds: {subject}. {source}"
    return _by_system(cells, systems, shown, caption)


def _by_system(
    cells: Mapping[Cell, Sequence[Value]], systems: Container[str] | None, shown: int, caption: str
) -> Table:
    rows = [
        [train, system, *values]
        for (train, system), values in cells.items()
        if systems is None or system in systems
    ]
    return Table(["train", "model", *SCORED[:shown]], rows, caption)


def uncertainty_table(
    counts: Mapping[Cell, Counts], estimates: Mapping[Cell, Estimate], source: str
) -> Table:
    rows: list[list[Value]] = []
    for (train, system), of_cell in counts.items():
        seeds, (error, low, high) = of_cell.by_seed(), estimates[train, system]
        spread = seeds.std(axis=0, ddof=1) if len(seeds) > 1 else np.full(len(SCORED), np.nan)
        figures = np.stack([error, spread, seeds.min(axis=0), seeds.max(axis=0), low, high], 1)
        for name, words, of_category in zip(
            of_cell.marked(SCORED), of_cell.words[0].sum(axis=0), figures, strict=True
        ):
            rows.append([train, system, name, int(words), len(seeds), *of_category])
    columns = "train model category words seeds error sd min max low high"
    caption = f"POS error (%), its spread over seeds, and its 95% interval. {source}"
    return Table(columns.split(), rows, caption)


def difference_table(
    counts: Mapping[Cell, Counts], baseline: Mapping[Cell, Counts], resamples: int, source: str
) -> Table:
    rows: list[list[Value]] = []
    for (train, system), of_cell in counts.items():
        if system != CRF and (train, CRF) in baseline:
            figures = np.transpose(difference_interval(of_cell, baseline[train, CRF], resamples))
            rows += [
                [train, system, name, *row]
                for name, row in zip(of_cell.marked(SCORED), figures, strict=True)
            ]
    caption = (
        f"Each system's error less the CRF's, in points, with its paired 95% interval. {source}"
    )
    return Table(["train", "model", "category", "delta", "low", "high"], rows, caption)
