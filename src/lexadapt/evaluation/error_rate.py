"""An error rate that is counted sentence by sentence, with its 95% interval."""

from typing import Any

import numpy as np

from lexadapt.evaluation.bootstrap import error_interval
from lexadapt.evaluation.scores import Counts

_ENOUGH_DIALOGS, _STRETCHES, _MOST_UNITS = 5, 30, 300


class ErrorRate:
    def __init__(self) -> None:
        self._dialogs: dict[str, int] = {}
        self._sentences: list[tuple[int, int, int]] = []  # each one's dialog, errors and total

    def add(self, dialog: str, errors: int, total: int) -> None:
        number = self._dialogs.setdefault(dialog, len(self._dialogs))
        if total:
            self._sentences.append((number, errors, total))

    def summary(self, resamples: int, unit: str = "words") -> dict[str, Any]:
        errors = sum(errors for _, errors, _ in self._sentences)
        total = sum(total for _, _, total in self._sentences)
        return {"error": percent(errors, total), unit: total, "interval": self.interval(resamples)}

    def interval(self, resamples: int) -> list[float] | None:
        """Over dialogs or, where there are few, over stretches of sentences."""
        if (count := len(self._sentences)) < 2:
            return None
        dialogs, errors, words = np.array(self._sentences).T
        stretches = np.arange(count) * min(count, _STRETCHES) // count
        units = dialogs % _MOST_UNITS if len(self._dialogs) >= _ENOUGH_DIALOGS else stretches
        counts = Counts(
            np.bincount(units, errors)[None, :, None], np.bincount(units, words)[None, :, None]
        )
        _, low, high = error_interval(counts, resamples)
        return [round(float(low[0]), 4), round(float(high[0]), 4)]


def percent(part: int, total: int) -> float | None:
    return round(100 * part / total, 4) if total else None
