"""The speech, what a teacher tagged and a treebank, as one training set; and a head for each."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from lexadapt.taggers.base import Task, Tokens


class Mixed(NamedTuple):
    tokens: Tokens
    gold: np.ndarray  # into the speech's tags, or for a written token the treebank's
    # The sentence numbers of each corpus, and whether it is written.
    corpora: list[tuple[np.ndarray, bool]]
    taught_from: int  # the first token of each
    written_from: int
    soft: np.ndarray | None  # for the taught tokens
    # For each of the treebank's tags, the speech's tag of that name, or -1.
    namesakes: np.ndarray


def mix(task: Task) -> Mixed:
    rows = {tag: row for row, tag in enumerate(task.tags)}
    parts, gold, soft = [(task, False)], [task.gold], None
    if taught := task.taught:
        own = np.array([rows[tag] for tag in taught.tags])
        parts.append((taught, False))
        gold.append(own[taught.gold])
        if taught.soft is not None:
            soft = np.zeros((len(taught.soft), len(rows)), np.float32)
            soft[:, own] = taught.soft
    written_from = sum(map(len, gold))
    if treebank := task.treebank:
        parts.append((treebank, True))
        gold.append(treebank.gold)
    sentences: list[list[str]] = []
    corpora = []
    for part, is_written in parts:
        corpora.append((len(sentences) + np.arange(len(part.tokens.lengths)), is_written))
        sentences += part.tokens.sentences()
    namesakes = np.array([rows.get(tag, -1) for tag in treebank.tags] if treebank else [], int)
    tokens = Tokens.of(sentences) if len(parts) > 1 else task.tokens
    return Mixed(
        tokens, np.concatenate(gold), corpora, len(task.gold), written_from, soft, namesakes
    )


class TreebankHead(nn.Module):
    """A tag scores as the speech's of that name does, plus a correction that starts at zero.

    So the treebank teaches the speech's head where they agree, and keeps its own habits.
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
