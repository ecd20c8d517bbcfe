"""A network's training loss, as Lightning's CSVLogger writes it: `metrics.csv` in a folder."""

import math
from pathlib import Path
from typing import Any

# A single batch's loss is noisy, so each row is the mean over a stretch of steps.
_ROWS = 100


class LossLog:
    """A log of a training's loss. Without a folder it logs nothing, nor loads Lightning."""

    def __init__(self, folder: Path | None, steps: int) -> None:
        self.logger = None
        if folder:
            from pytorch_lightning.loggers import CSVLogger

            self.logger = CSVLogger(folder.parent, name="", version=folder.name)
        self._steps, self._steps_per_row = steps, math.ceil(steps / _ROWS)
        self._step = 0
        self._losses: list[Any] = []

    def add(self, loss: Any) -> None:
        """Takes the next step's loss, as a number or a tensor."""
        if not self.logger:
            return
        self._step += 1
        self._losses.append(loss)
        if len(self._losses) == self._steps_per_row or self._step == self._steps:
            mean = float(sum(self._losses)) / len(self._losses)
            self.logger.log_metrics({"loss": mean}, self._step)
            self._losses.clear()
        if self._step == self._steps:
            self.logger.save()
