"""The speech, what a teacher tagged and a treebank, as one training set; and a head for each."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from lexadapt.layers.layer import MISSING
from lexadapt.taggers.base import Task, Tokens


class Corpus(NamedTuple):
    sentences: np.ndarray  # their numbers
    is_written: bool
    has_layers: bool  # further ones for each word, which take longer to learn


class Mixed(NamedTuple):
    tokens: Tokens
    gold: np.ndarray  # into the speech's tags, or for a written token the treebank's
    corpora: list[Corpus]
    taught_from: int  # the first token of each
    written_from: int
    soft: np.ndarray | None  # for the taught tokens
    # For each of the treebank's tags, the speech's tag of that name, or -1.
    namesakes: np.ndarray
    targets: dict[str, np.ndarray]  # of each further layer


def mix(task: Task) -> Mixed:
    rows = {tag: row for row, tag in enumerate(task.tags)}
    parts = [task]
    gold, soft = [part.gold for part in parts], None
    taught_from = sum(map(len, gold))
    if taught := task.taught:
        of_taught = np.array([rows[tag] for tag in taught.tags])
        parts.append(taught)
        gold.append(of_taught[taught.gold])
        if taught.soft is not None:
            soft = np.zeros((len(taught.soft), len(rows)), np.float32)
            soft[:, of_taught] = taught.soft
    written_from = sum(map(len, gold))
    if treebank := task.treebank:
        parts.append(treebank)
        gold.append(treebank.gold)
    sentences: list[list[str]] = []
    corpora = []
    for part in parts:
        numbers = len(sentences) + np.arange(len(part.tokens.lengths))
        corpora.append(Corpus(numbers, part is treebank, bool(part.targets)))
        sentences += part.tokens.sentences()
    namesakes = np.array([rows.get(tag, -1) for tag in treebank.tags] if treebank else [], int)
    tokens = Tokens.of(sentences) if len(parts) > 1 else task.tokens
    targets = {
        name: np.concatenate([p.targets.get(name, np.full(len(p.gold), MISSING)) for p in parts])
        for name in task.targets
    }
    return Mixed(
        tokens,
        np.concatenate(gold),
        corpora,
        taught_from,
        written_from,
        soft,
        namesakes,
        targets,
    )


class TreebankHead(nn.Module):
    """A tag scores as the speech's of that name does, plus a correction that starts at zero.

    So the treebank teaches the speech's head where they agree, and its other habits stay apart.
    """

    namesakes: torch.Tensor

    def __init__(self, width: int, namesakes: np.ndarray) -> None:
        super().__init__()
        self.register_buffer("namesakes", torch.from_numpy(namesakes))
        self.weight = nn.Parameter(torch.zeros(len(namesakes), width))
        self.bias = nn.Parameter(torch.zeros(len(namesakes)))

    def forward(self, hidden: torch.Tensor, speech_scores: torch.Tensor) -> torch.Tensor:
        shared = speech_scores[:, self.namesakes] * (self.namesakes >= 0)
        return shared + nn.functional.linear(hidden, self.weight, self.bias)
