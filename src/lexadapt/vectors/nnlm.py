"""A feed-forward neural language model, for its input vectors (Bengio et al., 2003)."""

import logging
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lexadapt.core.errors import LexadaptError
from lexadapt.training import loop, schedules
from lexadapt.vectors import stream
from lexadapt.vectors.settings import NnlmSettings, VectorSettings
from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

_HELD_OUT_SHARE, _HELD_OUT_AT_MOST = 0.02, 100_000
_CLUSTER_ENDS = (500, 3_000, 15_000, 100_000)


class _LanguageModel(nn.Module):
    """Previous words → shared projection → hidden layer with dropout → adaptive softmax."""

    def __init__(self, words: int, dimensions: int, settings: NnlmSettings) -> None:
        super().__init__()
        self.projection = nn.Embedding(words, dimensions, sparse=True)
        nn.init.normal_(self.projection.weight, std=0.01)
        self.hidden = nn.Sequential(
            nn.Flatten(),
            nn.Linear(settings.history * dimensions, settings.hidden),
            nn.Tanh(),
            nn.Dropout(settings.dropout),
        )
        cutoffs = [end for end in _CLUSTER_ENDS if end < words] or [words // 2]
        self.output = nn.AdaptiveLogSoftmaxWithLoss(settings.hidden, words, cutoffs, div_value=2)

    def forward(self, grams: torch.Tensor) -> torch.Tensor:
        return self.output(self.hidden(self.projection(grams[:, :-1])), grams[:, -1]).loss


def train_nnlm(
    text: Sequence[Path], settings: VectorSettings, accelerator: str, loss_folder: Path | None
) -> tuple[Space, float]:
    """The vectors, and the perplexity on held-out tokens, rare words counting as one word."""
    counts = stream.lower_counts(stream.count_forms(text))
    del counts[stream.BOUNDARY]
    words = [word for word, count in counts.most_common() if count >= settings.min_count]
    if len(words) < 2:
        raise LexadaptError(f"too little written text for min_count = {settings.min_count}")
    # The softmax wants the commonest first: the boundary, and then all rare words as one.
    index = {stream.BOUNDARY: 0} | {word: row for row, word in enumerate(words, 2)}
    network = settings.nnlm
    padded = [np.zeros(network.history, np.int32), *stream.numbered(text, index, unknown=1)]
    grams = torch.from_numpy(np.concatenate(padded)).unfold(0, network.history + 1, 1)
    with schedules.repeatable(settings.seed):
        order = torch.randperm(len(grams), dtype=torch.int32)
        held = min(math.ceil(len(order) * _HELD_OUT_SHARE), _HELD_OUT_AT_MOST)
        steps = math.ceil(network.epochs * (len(order) - held) / network.batch_size)
        model = _LanguageModel(len(words) + 2, settings.dimensions, network)
        # Adagrad takes the projection's sparse gradients and the dense ones alike.
        optimizer = torch.optim.Adagrad(model.parameters(), network.rate)
        batches = _batches(grams, order[held:], network.batch_size)
        with torch.sparse.check_sparse_tensor_invariants(enable=False):
            loop.minimise(
                model, optimizer, lambda _: 1, batches, steps, accelerator, "nnlm", loss_folder
            )
        with torch.no_grad():
            blocks = order[:held].split(network.batch_size)
            loss = sum(len(rows) * model.eval()(grams[rows].long()).item() for rows in blocks)
    perplexity = math.exp(loss / held)
    logger.info("perplexity %.1f on %d held-out tokens", perplexity, held)
    return Space(words, model.projection.weight.detach().numpy()[2:]), perplexity


def _batches(grams: torch.Tensor, rows: torch.Tensor, size: int) -> Iterator[schedules.Batch]:
    while True:
        for start in range(0, len(rows), size):
            yield (grams[rows[start : start + size]].long(),)
