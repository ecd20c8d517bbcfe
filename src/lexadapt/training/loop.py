"""The one Lightning training loop, shared by every network."""

import logging
import signal
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.plugins.environments import (  # type: ignore[attr-defined]
    LightningEnvironment,
)
from pytorch_lightning.utilities.exceptions import SIGTERMException

from lexadapt.core.progress import progress
from lexadapt.training.devices import torch_device
from lexadapt.training.losses import LossLog
from lexadapt.training.schedules import Batch, Schedule, check_finite, counted


class _Learner(pl.LightningModule):
    def __init__(
        self, loss: torch.nn.Module, optimizer: torch.optim.Optimizer, rate: Schedule, log: LossLog
    ) -> None:
        super().__init__()
        self.loss, self.optimizer, self.rate, self.loss_log = loss, optimizer, rate, log
        self.full_rates = [group["lr"] for group in optimizer.param_groups]
        # Lightning's stepping and schedulers cost a quarter of a step this small.
        self.automatic_optimization = False

    def training_step(self, batch: Batch, step: int) -> None:
        for group, full_rate in zip(self.optimizer.param_groups, self.full_rates, strict=True):
            group["lr"] = full_rate * self.rate(step)
        self.optimizer.zero_grad()
        loss = self.loss(*batch)
        loss.backward()
        self.optimizer.step()
        self.loss_log.add(loss.detach())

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
    loss_folder: Path | None,
) -> None:
    """Take a step on `loss(*batch)` for each batch. The module ends on the CPU."""
    device, on_interrupt = torch_device(accelerator), signal.getsignal(signal.SIGINT)
    with _quiet(), _without_denormals(), progress(label, "steps", steps) as bar:
        log = LossLog(loss_folder, steps)
        trainer = pl.Trainer(
            accelerator=device.type,
            devices=1,
            max_epochs=1,
            limit_train_batches=steps,
            logger=log.logger or False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
            plugins=[LightningEnvironment()],  # else SLURM_NTASKS makes it look for other nodes
        )
        try:
            trainer.fit(_Learner(loss, optimizer, rate, log), counted(batches, bar))
        except SIGTERMException:  # which would exit with status 0
            raise SystemExit(128 + signal.SIGTERM) from None
        except SystemExit as exit:
            if not trainer.interrupted or exit.code != 1:
                raise
            raise KeyboardInterrupt from None  # Lightning's exit would end the caller's program
        finally:
            _restore_interrupt(on_interrupt)
    check_finite(loss, label)


def _restore_interrupt(handler: Any) -> None:
    """Puts the handler of Ctrl-C back. After one Ctrl-C, Lightning ignores all others."""
    if handler is not None and signal.getsignal(signal.SIGINT) != handler:
        signal.signal(signal.SIGINT, handler)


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
    """Hides Lightning's banners and its advice on data loaders, which we do not use."""
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pytorch_lightning|lightning_fabric")
        yield
