"""Progress bars that stay readable in a log file."""

import sys
from typing import Any

from tqdm import tqdm


def progress(label: str, unit: str, total: float | None = None) -> "tqdm[Any]":
    """A bar on stderr that appears only once the work has proved long."""
    live = sys.stderr.isatty()
    return tqdm(
        desc=label,
        unit=f" {unit}",
        total=total,
        unit_scale=total is None or total > 1000,
        delay=1 if live else 5,
        mininterval=0.2 if live else 15,
        maxinterval=60,
    )
