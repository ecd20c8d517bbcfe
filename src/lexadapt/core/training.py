"""The one Lightning training loop, shared by every network."""

import logging
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import pytorch_lightning as pl
import torch
from pytorch_lightning.plugins.environments import (  # type: ignore[attr-defined]
    LightningEnvironment,
)
from pytorch_lightning.utilities.exceptions import SIGTERMException

from lexadapt.core.devices import torch_device
from lexadapt.core.errors import LexadaptError
from lexadapt.core.limits import LARGEST_NUMBER
from lexadapt.core.progress import progress

T = TypeVar("T")
Batch = tuple[torch.Tensor, ...]
# The share of the full learning rate at a step.
Schedule = Callable[[int], float]


def linear_decay(steps: int, warmup: int = 1) -> Schedule:
    return lambda step: min((step + 1) / warmup, 1 - step / steps)


def interleave(courses: Sequence[tuple[Sequence[T], float]]) -> list[T]:
    """Several lists of batches as one. Each is spread evenly, up to its share of the whole."""
    timed = [
        ((position + 1) / len(batches) * until, batch)
        for batches, until in courses
        for position, batch in enumerate(batches)
    ]
    return [batch for _, batch in sorted(timed, key=lambda pair: pair[0])]


@contextmanager
def repeatable(seed: int, threads: int = 1) -> Iterator[None]:
    """Seeded and on one thread, so that results do not depend on the number of cores."""
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(before)


class _Learner(pl.LightningModule):
    def __init__(self, loss: torch.nn.Module, optimizer: torch.optim.Optimizer, rate: Schedule):
        super().__init__()
        self.loss, self.optimizer, self.rate = loss, optimizer, rate
        self.full_rates = [group["lr"] for group in optimizer.param_groups]
        # Lightning's own stepping and schedulers cost a quarter of a step this small.
        self.automatic_optimization = False

    def training_step(self, batch: Batch, step: int) -> None:
        for group, full_rate in zip(self.optimizer.param_groups, self.full_rates, strict=True):
            group["lr"] = full_rate * self.rate(step)
        self.optimizer.zero_grad()
        self.loss(*batch).backward()
        self.optimizer.step()

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return self.optimizer


def minimise(
    loss: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    rate: Schedule,
    batches: Iterable[Batch],
    steps: int,
    accelerator: str,
    label: str,
) -> None:
    """Take a step on `loss(*batch)` for each batch. The module ends on the CPU."""
    device, on_interrupt = torch_device(accelerator), signal.getsignal(signal.SIGINT)
    with _quiet(), _without_denormals(), progress(label, "steps", steps) as bar:
        trainer = pl.Trainer(
            accelerator=device.type,
            devices=1,
            max_epochs=1,
            limit_train_batches=steps,
            barebones=True,
            plugins=[LightningEnvironment()],  # else SLURM_NTASKS makes it look for other nodes
        )
        try:
            trainer.fit(_Learner(loss, optimizer, rate), counted(batches, bar))
        except SIGTERMException:  # which would exit with status 0
            raise SystemExit(128 + signal.SIGTERM) from None
        except SystemExit:
            if not trainer.interrupted:
                raise
            raise KeyboardInterrupt from None  # Lightning's exit would end the caller's program
        finally:
            _restore_interrupt(on_interrupt)
    check_finite(loss, label)


def check_finite(module: torch.nn.Module, label: str) -> None:
    if not all((parameter.abs() < LARGEST_NUMBER).all() for parameter in module.parameters()):
        raise LexadaptError(f"{label}: training diverged; lower its learning rate")


def _restore_interrupt(handler: Any) -> None:
    """After one Ctrl-C, Lightning ignores all others."""
    if handler is not None and signal.getsignal(signal.SIGINT) != handler:
        signal.signal(signal.SIGINT, handler)


def counted(batches: Iterable[Batch], bar: Any) -> Iterator[Batch]:
    for batch in batches:
        bar.update()  # first, since Lightning never asks beyond the last batch
        yield batch


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Adam's moments for rarely used rows decay into them, which slows some CPUs by a third."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@contextmanager
def _quiet() -> Iterator[None]:
    """Without Lightning's banners and its advice on data loaders, which we do not use."""
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pytorch_lightning|lightning_fabric")
        yield
