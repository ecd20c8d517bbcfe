"""The speech, what a teacher tagged and a treebank, as one training set."""

from typing import NamedTuple

import numpy as np

from lexadapt.corpus.layer_names import MISSING, TAG
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.layers.tags import LabelLayer
from lexadapt.neural.heads.gold import Gold
from lexadapt.taggers.base import Tokens


class Corpus(NamedTuple):
    sentences: np.ndarray  # their numbers
    is_written: bool
    has_layers: bool  # further ones for each word, which take longer to learn


class ConcatDataset(NamedTuple):
    tokens: Tokens
    gold: np.ndarray  # into the speech's tags, or for a written token the treebank's
    corpora: list[Corpus]
    taught_from: int  # the first token of each
    written_from: int
    soft: np.ndarray | None  # for the taught tokens
    # For each of the treebank's tags, the speech's tag of that name, or -1.
    namesakes: np.ndarray
    targets: dict[str, np.ndarray]  # of each further layer


def concatenate(dataset: LayeredDataset) -> ConcatDataset:
    rows = {tag: row for row, tag in enumerate(dataset.tags)}
    parts = [dataset]
    gold, soft = [part.gold for part in parts], None
    taught_from = sum(map(len, gold))
    if taught := dataset.taught:
        of_taught = np.array([rows[tag] for tag in taught.tags])
        parts.append(taught)
        gold.append(of_taught[taught.gold])
        if taught.soft is not None:
            soft = np.zeros((len(taught.soft), len(rows)), np.float32)
            soft[:, of_taught] = taught.soft
    written_from = sum(map(len, gold))
    if treebank := dataset.treebank:
        parts.append(treebank)
        gold.append(treebank.gold)
    sentences: list[list[str]] = []
    corpora, marks, first = [], dict[int, str](), 0
    for part in parts:
        marks |= {first + at: mark for at, mark in part.tokens.marks.items()}
        first += len(part.gold)
        numbers = len(sentences) + np.arange(len(part.tokens.lengths))
        corpora.append(Corpus(numbers, part is treebank, bool(part.targets)))
        sentences += part.tokens.sentences()
    namesakes = np.array([rows.get(tag, -1) for tag in treebank.tags] if treebank else [], int)
    tokens = Tokens.of(sentences)._replace(marks=marks) if len(parts) > 1 else dataset.tokens
    targets = {
        name: np.concatenate([p.targets.get(name, np.full(len(p.gold), MISSING)) for p in parts])
        for name in dataset.targets
    }
    return ConcatDataset(
        tokens,
        np.concatenate(gold),
        corpora,
        taught_from,
        written_from,
        soft,
        namesakes,
        targets,
    )


def tag_gold(corpora: ConcatDataset, tags: list[str], smoothing: float) -> Gold:
    return Gold(
        LabelLayer(name=TAG, labels=tags),
        corpora.gold,
        corpora.written_from,
        smoothing,
        corpora.namesakes,
        corpora.taught_from,
        corpora.soft,
    )
