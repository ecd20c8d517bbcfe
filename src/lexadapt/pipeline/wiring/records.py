"""Each job's record of what it ran with, which lies beside the results.

Snakemake notices changed params only by its notes in `.snakemake/`. Once those are deleted, it
would keep a stale result. So a job's input `marker` is newer than every output, and is
`ancient` only if the job's record agrees with the rule.
"""

import time
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.settings.enums import RerunTrigger

from lexadapt.io.outputs import write_text
from lexadapt.pipeline.digests import fingerprint
from lexadapt.pipeline.plan import Plan

# `--touch` runs no job, so the record is written beforehand. It holds once the output is newer.
_ONCE_TOUCHED = " once touched"


class Records:
    def __init__(self, plan: Plan, workflow: Any) -> None:
        self._root, self._marker = plan.root, plan.scratch / "settings-changed"
        self._workflow = workflow
        if workflow.is_main_process:
            write_text(self._marker, str(time.time_ns()))

    def path(self, output: Path) -> Path:
        if output.is_relative_to(self._root):
            return self._root / ".records" / output.relative_to(self._root)
        return self._root / ".records" / fingerprint(output.as_posix())

    def marker(self, output: Path, stamp: str) -> str:
        # With `--rerun-triggers mtime`, the user asks to keep what other settings made.
        is_watched = RerunTrigger.PARAMS in self._workflow.rerun_triggers
        if not is_watched or self._agrees(output, stamp):
            return ancient(self._marker.as_posix())
        if self._workflow.touch and output.exists():
            write_text(self.path(output), stamp + _ONCE_TOUCHED)
        return self._marker.as_posix()

    def _agrees(self, output: Path, stamp: str) -> bool:
        record = self.path(output)
        recorded = record.read_text().strip() if record.exists() else None
        if recorded == stamp + _ONCE_TOUCHED:
            return output.exists() and output.stat().st_mtime >= record.stat().st_mtime
        return recorded == stamp
