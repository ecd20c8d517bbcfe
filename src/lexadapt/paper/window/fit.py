"""Training the window network (the paper's section 3), with Φ frozen or refined."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import nn
from torch.nn import functional

from lexadapt.core.progress import progress
from lexadapt.io.archive import State
from lexadapt.paper.window import features, online
from lexadapt.paper.window.embedding import UNSEEN_ARE_UNKNOWN, Initial
from lexadapt.paper.window.settings import WindowSettings
from lexadapt.taggers.base import Dataset
from lexadapt.taggers.system import Trial
from lexadapt.text.privacy import key_of
from lexadapt.text.words import normalise
from lexadapt.training import schedules
from lexadapt.training.losses import LossLog
from lexadapt.vectors.lexicon import Lexicon


class Network(nn.Module):
    """The loss on the training tokens. Its table holds V_task alone, so no other row can move."""

    words_of_window: torch.Tensor  # tokens × width, as rows of the table
    form_of_token: torch.Tensor
    morphology: torch.Tensor  # forms × flags and pairs
    gold: torch.Tensor  # each token's tag

    def __init__(self, dataset: Dataset, lexicon: Lexicon, settings: WindowSettings, refine: bool):
        super().__init__()
        self.settings = settings
        tokens = dataset.tokens
        self.words, word_of_form = _distinct([normalise(form) for form in tokens.forms])
        self.public_words = set(self.words).intersection(lexicon.space.words)
        counts = Counter(self.words[word] for word in word_of_form[tokens.ids])
        self.pairs = features.common_pairs(counts, settings.pair_coverage)
        padding = len(self.words)
        windows = np.append(word_of_form, padding)[features.windows(tokens, settings.width)]
        for name, array in {
            "words_of_window": windows,
            "form_of_token": tokens.ids,
            "morphology": features.morphology(tokens.forms, self.pairs),
            "gold": dataset.gold,
        }.items():
            self.register_buffer(name, torch.from_numpy(array))

        initial = Initial(lexicon.space, settings.vector_length)(self.words)
        table = torch.from_numpy(np.pad(initial, [(0, 1), (0, 0)]))
        self.lookup = nn.Embedding.from_pretrained(
            table, freeze=not refine, padding_idx=padding, sparse=True
        )
        inputs = settings.width * table.shape[1] + self.morphology.shape[1]
        self.hidden = nn.Linear(inputs, settings.hidden)
        self.output = nn.Linear(settings.hidden, len(dataset.tags))

    def scores(self, batch: torch.Tensor) -> torch.Tensor:
        """Takes the numbers of some tokens, and returns tokens × tags."""
        vectors = self.lookup(self.words_of_window[batch]).flatten(1)  # tokens × (width × dims)
        if self.training and (share := self.settings.dropout):
            # torch's dropout draws its mask so slowly that it takes a fifth of a step.
            vectors = vectors * torch.rand_like(vectors).ge_(share).div_(1 - share)
        inputs = torch.cat([vectors, self.morphology[self.form_of_token[batch]]], dim=1)
        return self.output(getattr(torch, self.settings.activation)(self.hidden(inputs)))

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        mean_loss = functional.cross_entropy(self.scores(batch), self.gold[batch])
        if self.settings.rate or len(batch) == self.settings.batch_size:
            return mean_loss
        # With a rate for each sample, an epoch's short last batch takes a short step.
        return mean_loss * len(batch) / self.settings.batch_size

    def optimizer(self) -> torch.optim.Optimizer:
        layers = [*self.hidden.parameters(), *self.output.parameters()]
        rates = self.settings.rates
        table: dict[str, Any] = {"params": [self.lookup.weight], "lr": rates.vectors}
        return torch.optim.SGD([{"params": layers}, table], rates.layers)

    def batches(self, epochs: int) -> Iterator[schedules.Batch]:
        for _ in range(epochs):
            yield from zip(torch.randperm(len(self.gold)).split(self.settings.batch_size))

    def descend(
        self, batches: Iterable[schedules.Batch], rate: schedules.Schedule, seed: int, log: LossLog
    ) -> None:
        """Train on batches of one token, without autograd."""
        layers = (self.hidden.weight, self.hidden.bias, self.output.weight, self.output.bias)
        hidden, hidden_bias, output, output_bias = (layer.detach().numpy() for layer in layers)
        table, windows = self.lookup.weight.detach().numpy(), self.words_of_window.numpy()
        from_window, from_morphology = np.split(hidden, [windows.shape[1] * table.shape[1]], axis=1)
        weights = online.Weights(
            table,
            from_window.copy("F"),
            from_morphology.T.copy(),
            hidden_bias,
            output.copy("F"),
            output_bias,
        )
        present = [np.flatnonzero(row) for row in self.morphology.numpy()]
        forms, gold = self.form_of_token.tolist(), self.gold.tolist()
        tokens = (int(batch) for (batch,) in batches)
        samples = (online.Sample(windows[i], present[forms[i]], gold[i]) for i in tokens)
        refine, generator = self.lookup.weight.requires_grad, np.random.default_rng(seed)
        with threadpool_limits(1), np.errstate(all="ignore"):  # divergence is reported later
            online.descend(weights, samples, rate, self.settings, refine, generator, log)
        from_window[:], from_morphology[:] = weights.from_window, weights.from_morphology.T
        output[:] = weights.output

    def mean_length(self) -> float:
        """Returns the mean norm of the training tokens' vectors, so frequent words count most."""
        centres = self.words_of_window[:, self.settings.width // 2]
        return float(self.lookup.weight.detach().norm(dim=1)[centres].mean())

    def state(self) -> State:
        # A word that the vectors list is public. Any other is stored by its key.
        listed = [word if word in self.public_words else key_of(word) for word in self.words]
        rows = sorted(range(len(listed)), key=listed.__getitem__)
        values = self.settings.model_dump(include={"width", "activation", "vector_length"})
        is_frozen = not self.lookup.weight.requires_grad
        if is_frozen and self.settings.unseen_in_nn == "unknown":
            values[UNSEEN_ARE_UNKNOWN] = True  # so it keeps the rows of the words that it saw
        elif is_frozen:
            rows = []
        refined = [listed[row] for row in rows]
        tensors = {
            "refined": self.lookup.weight[rows],
            "hidden_weight": self.hidden.weight,
            "hidden_bias": self.hidden.bias,
            "output_weight": self.output.weight,
            "output_bias": self.output.bias,
        }
        arrays = {name: tensor.detach().numpy() for name, tensor in tensors.items()}
        return State(values | {"pairs": self.pairs, "refined_words": refined}, arrays)


def _distinct(words: list[str]) -> tuple[list[str], np.ndarray]:
    index = {word: row for row, word in enumerate(sorted(set(words)))}
    return list(index), np.array([index[word] for word in words])


def _fit(dataset: Dataset, lexicon: Lexicon, trial: Trial, refine: bool) -> State:
    settings, label = trial.settings, trial.system.name
    epochs = settings.epochs.count(len(dataset.gold))
    steps = epochs * math.ceil(len(dataset.gold) / settings.batch_size)
    rate = schedules.linear_decay(steps) if settings.decay else lambda _: 1.0
    with schedules.repeatable(trial.seed):
        network = Network(dataset, lexicon, settings, refine)
        before = network.mean_length()
        if settings.batch_size == 1:
            with progress(label, "steps", steps) as bar:
                samples = schedules.counted(network.batches(epochs), bar)
                network.descend(samples, rate, trial.seed, LossLog(trial.loss_folder, steps))
            schedules.check_finite(network, label)
        else:
            from lexadapt.training import loop  # slower to load than the other way is to train

            batches, optimizer = network.batches(epochs), network.optimizer()
            loop.minimise(
                network,
                optimizer,
                rate,
                batches,
                steps,
                trial.accelerator,
                label,
                trial.loss_folder,
            )
    learned = network.state()
    learned.values["notes"] = {"length_before": before, "length_after": network.mean_length()}
    return learned


fit_frozen = partial(_fit, refine=False)
fit_refining = partial(_fit, refine=True)
