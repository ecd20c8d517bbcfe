"""Pretraining the LSTMs as two language models, one for each direction.

They predict word classes rather than words: the softmax is small, and the classes are syntactic.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import nn
from torch.nn import functional

from lexadapt.io.archive import State
from lexadapt.neural.bilstm.context import Lstms
from lexadapt.neural.bilstm.settings import PretrainingSettings
from lexadapt.neural.encoders.counts import Frozen
from lexadapt.neural.modules import weights_of
from lexadapt.text.words import is_punctuation
from lexadapt.training import loop, schedules
from lexadapt.vectors import stream
from lexadapt.vectors.counting import word_classes
from lexadapt.vectors.lexicon import Lexicon

_LENGTH, _STRETCHES_PER_BATCH = 32, 32
# Words beyond the commonest sometimes show only their ending, as unknown words will.
_ALWAYS_KNOWN, _HIDDEN_SHARE = 5000, 0.25


class _LanguageModels(nn.Module):
    table: torch.Tensor  # words × the width of the frozen inputs
    classes: torch.Tensor  # each word's
    only_ending: torch.Tensor  # a mask of the inputs that come from the word's ending

    def __init__(
        self,
        frozen: Frozen,
        words: list[str],
        classes: np.ndarray,
        settings: PretrainingSettings,
        workers: Executor,
    ) -> None:
        super().__init__()
        self._workers = workers
        chunks = (frozen(words[start : start + 10_000]) for start in range(0, len(words), 10_000))
        self.register_buffer("table", torch.cat([torch.from_numpy(c).half() for c in chunks]))
        self.register_buffer("classes", torch.from_numpy(classes))
        self.register_buffer("only_ending", torch.from_numpy(frozen.only("endings")))
        self.lstms = Lstms(frozen.width, settings.width, settings.hidden)
        self.outputs = nn.ModuleList(nn.Linear(settings.hidden, classes.max() + 1) for _ in "rl")

    def forward(self, stretches: torch.Tensor) -> torch.Tensor:
        """Takes positions × stretches of word numbers, and returns both directions' loss."""
        words, places = stretches.unique(return_inverse=True)
        is_spared = torch.rand(len(words), device=words.device) > _HIDDEN_SHARE
        shown = is_spared | (words < _ALWAYS_KNOWN)
        vectors = self.table[words].float() * (shown[:, None] | self.only_ending)
        inputs = functional.embedding(places, self.lstms.projection(vectors))
        targets = self.classes[stretches]
        right = self._workers.submit(self._learn, 0, inputs, targets)
        left = self._workers.submit(self._learn, 1, inputs.flip(0), targets.flip(0))
        (right_loss, right_gradient), (left_loss, left_gradient) = right.result(), left.result()
        # This term is zero. It only hands both gradients on to the projection.
        handed_on = (inputs - inputs.detach()) * (right_gradient + left_gradient.flip(0))
        return right_loss + left_loss + handed_on.sum()

    def _learn(
        self, side: int, inputs: torch.Tensor, targets: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns one direction's loss, and the gradient of its inputs."""
        lstm = (self.lstms.rightward, self.lstms.leftward)[side]
        inputs = inputs.detach().requires_grad_()
        scores = self.outputs[side](lstm(inputs[:-1])[0])  # positions × stretches × classes
        loss = functional.cross_entropy(scores.flatten(0, 1), targets[1:].flatten())
        loss.backward()
        assert inputs.grad is not None
        return loss.detach(), inputs.grad


def _set_up_worker() -> None:
    """Sets torch up in a worker, as both of these settings hold for one thread alone."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def pretrain(
    texts: stream.Texts,
    lexicon: Lexicon,
    settings: PretrainingSettings,
    accelerator: str,
    loss_folder: Path | None = None,
    threads: int = 1,
) -> State:
    """Trains the LSTMs. With two threads the directions train side by side, to equal weights."""
    assert lexicon.contexts, "the count vectors come from the same text"
    words = lexicon.contexts.words.words
    workers = ThreadPoolExecutor(min(threads, 2), initializer=_set_up_worker)
    with schedules.repeatable(1), threadpool_limits(1), workers:
        classes = word_classes(lexicon.contexts, settings.common_words, settings.classes)
        models = _LanguageModels(
            Frozen(lexicon, settings.without), words, classes, settings, workers
        )
        if batches := _course(texts, words, settings):
            optimizer = torch.optim.Adam(models.parameters(), settings.rate, fused=True)
            rate, steps = schedules.linear_decay(len(batches), warmup=50), len(batches)
            drawn = map(next, batches)
            loop.minimise(
                models, optimizer, rate, drawn, steps, accelerator, "pretraining", loss_folder
            )
    values = settings.model_dump(include={"width", "hidden", "without"})
    return State(values, weights_of(models.lstms))


def _course(
    texts: stream.Texts, words: list[str], settings: PretrainingSettings
) -> list[Iterator[schedules.Batch]]:
    """Returns where each step draws from. Written text fills the words that speech leaves."""
    left = settings.words / _LENGTH
    courses = []
    for text, epochs in (texts.speech, settings.speech_epochs), (texts.written, settings.epochs):
        if text and left > 0:
            stretches = _sample_stretches(text, words, settings.words)
            seen = min(left, epochs * len(stretches))
            steps = math.ceil(seen / _STRETCHES_PER_BATCH)
            until = 0.5 + 0.5 * left * _LENGTH / settings.words
            courses.append(([_batches(stretches)] * steps, until))
            left -= seen
    return schedules.interleave(courses)


def _sample_stretches(text: Path, words: list[str], at_most: int) -> torch.Tensor:
    """Returns stretches from all over the text, without punctuation, since speech has none."""
    index = {word: row for row, word in enumerate(words)}
    spoken = np.array([not is_punctuation(word) for word in words] + [False])
    generator = np.random.default_rng(0)
    kept, keys = np.zeros((0, _LENGTH), np.int32), np.zeros(0)
    for block in stream.numbered([text], index, unknown=-1):
        ids = block[spoken[block]]
        fresh = ids[: len(ids) // _LENGTH * _LENGTH].reshape(-1, _LENGTH)
        keys = np.append(keys, generator.random(len(fresh)))
        lowest = keys.argsort()[: math.ceil(at_most / _LENGTH)]
        kept, keys = np.vstack([kept, fresh])[lowest], keys[lowest]
    return torch.from_numpy(kept)


def _batches(stretches: torch.Tensor) -> Iterator[schedules.Batch]:
    while True:
        for rows in torch.randperm(len(stretches)).split(_STRETCHES_PER_BATCH):
            yield (stretches[rows].T.long(),)
