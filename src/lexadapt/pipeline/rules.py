"""What a rule asks of the plan: its input files, its params and its resources."""

import functools
import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from snakemake.io import ancient
from snakemake.settings.enums import RerunTrigger

from lexadapt.core.characters import printable
from lexadapt.core.errors import LexadaptError
from lexadapt.core.outputs import write_text
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.patterns import literal_path
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages.sharing import Stage

P = ParamSpec("P")
T = TypeVar("T")

_MARKER = "settings-changed"
# Those that stages take as arguments, in that order.
_WILDCARDS = ("size", "system", "seed", "test", "experiment", "file", "dump", "encoder")


def explained(function: Callable[P, T]) -> Callable[P, T]:
    """Bad input ends the run with one message. Snakemake would wrap any exit in a traceback."""

    @functools.wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return function(*arguments, **options)
        except LexadaptError as error:
            print(f"Error: {printable(str(error))}", file=sys.stderr, flush=True)
            os._exit(1)  # nothing is locked or running while the jobs are planned

    return call


def renew_marker(plan: Plan) -> None:
    """Makes the marker newer than every output. See `PlannedRule.marker`."""
    write_text(plan.scratch / _MARKER, str(time.time_ns()))


class PlannedRule:
    """Answers Snakemake's questions about the jobs of one rule."""

    def __init__(self, plan: Plan, workflow: Any, stage: Stage, **fixed: str) -> None:
        """`fixed` gives what the rule's paths spell out, such as the system of the rule `crf`."""
        self._plan, self._workflow, self._stage, self._fixed = plan, workflow, stage, fixed
        self._params: dict[Job, dict[str, Any]] = {}

    @explained
    def job(self, wildcards: Any) -> Job:
        values: dict[str, Any] = dict(wildcards.items()) | self._fixed
        subject: Plan | Setup = self._plan
        if "study" in values:
            subject = self._plan.setup(values["study"])
        elif "text" in values:
            subject = self._plan.setup_of_text(values["text"])
        if "seed" in values:
            values["seed"] = int(values["seed"])
        return self._stage(subject, *(values[name] for name in _WILDCARDS if name in values))

    def input(self, name: str) -> Callable[[Any], Any]:
        """Returns the input function of one named input. A job that goes without it gets []."""

        def paths(wildcards: Any) -> Any:
            given = self.job(wildcards).inputs.get(name) or []
            return self._path(given) if isinstance(given, File) else list(map(self._path, given))

        return paths

    def _path(self, file: File) -> str:
        # Data counts by its content, which `params` covers, so a copy or a touch reruns nothing.
        path = literal_path(file.path, self._plan.scratch).as_posix()
        return ancient(path) if file.is_data else path

    def params(self, wildcards: Any) -> dict[str, Any]:
        job = self.job(wildcards)
        if job not in self._params:  # Snakemake asks again whenever it selects jobs
            self._params[job] = job.params(self._record(job))
        return self._params[job]

    def marker(self, wildcards: Any) -> str:
        """Returns an input that makes the job run, unless its record agrees with the plan.

        Snakemake notices changed `params` only by its notes in `.snakemake/`. Once those are
        deleted, it would keep a stale result. So each job leaves a record beside the results.
        """
        job, marker = self.job(wildcards), (self._plan.scratch / _MARKER).as_posix()
        record = self._record(job)
        agrees = record and record.exists() and record.read_text().strip() == job.stamp
        # With `--rerun-triggers mtime`, the user asks to keep what other settings made.
        is_watched = RerunTrigger.PARAMS in self._workflow.rerun_triggers
        return marker if is_watched and not agrees else ancient(marker)

    def _record(self, job: Job) -> Path | None:
        root = self._plan.root
        return root / ".records" / job.output.relative_to(root) if job.leaves_record else None

    def threads(self, wildcards: Any) -> int:
        return self.job(wildcards).threads

    def gpus(self, wildcards: Any) -> int:
        return int(self.job(wildcards).on_gpu)

    def group(self, wildcards: Any) -> str | None:
        """On a cluster, short jobs are submitted together. A group would add up its GPUs."""
        return None if self.job(wildcards).on_gpu else "taggers"

    def system_memory(self, wildcards: Any, input: Iterable[str], attempt: int) -> int:
        """Returns the request of a rule whose systems declare their own."""
        declared = self.job(wildcards).settings["system"].memory_mb
        return round((declared + 3 * _megabytes(input)) * attempt)

    def minutes_per_seed(self, minutes: float, per_input_mb: float = 0) -> Callable[..., int]:
        def amount(wildcards: Any, input: Iterable[str], attempt: int) -> int:
            seeds = len(self.job(wildcards).seeds)
            return request(10 + minutes * seeds, per_input_mb)(wildcards, input, attempt)

        return amount


def target_files(
    plan: Plan, files_of: Callable[..., list[Path]], *arguments: Any
) -> Callable[[Any], list[str]]:
    """Returns a target's input function, which lists `files_of` each study of the run."""

    @explained
    def paths(wildcards: Any) -> list[str]:
        setups = map(plan.main, plan.studies)
        return [path.as_posix() for setup in setups for path in files_of(setup, *arguments)]

    return paths


def request(base: float, per_input_mb: float = 0) -> Callable[..., int]:
    """Returns a resource's function. The request grows with the input, and with each retry."""

    def amount(wildcards: Any, input: Iterable[str], attempt: int) -> int:
        return round((base + per_input_mb * _megabytes(input)) * attempt)

    return amount


def request_per_thread(base: float, per_input_mb: float) -> Callable[..., int]:
    """Returns `request` for a job that trains one seed on each thread."""

    def amount(wildcards: Any, input: Iterable[str], threads: int, attempt: int) -> int:
        return threads * request(base, per_input_mb)(wildcards, input, attempt)

    return amount


def _megabytes(paths: Iterable[str]) -> float:
    """Counts those that exist by now: a group of jobs is submitted before its inner files do."""
    return sum(os.path.getsize(path) for path in set(paths) if os.path.isfile(path)) / 2**20
