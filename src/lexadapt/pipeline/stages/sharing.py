"""How setups share their work: a job is done in the first folder that needs just the same."""

from collections.abc import Callable
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.job import Job
from lexadapt.pipeline.setups import Setup


class Stage:
    """Wraps a function from a setup, and perhaps a size, a system and a seed, to a job."""

    def __init__(self, plan_job: Callable[..., Job]) -> None:
        self._plan_job = plan_job

    def __call__(self, setup: Any, *arguments: Any) -> Job:
        """Returns the job in the setup's own folder."""
        if (self, arguments) not in setup.planned:
            setup.planned[self, arguments] = self._plan_job(setup, *arguments)
        return setup.planned[self, arguments]

    def shared(self, setup: Setup, *arguments: Any) -> Job:
        """Returns the same job in the first folder, in config order, that has enough seeds."""
        if (self, arguments, "shared") not in setup.planned:
            setup.planned[self, arguments, "shared"] = self._first_equal(setup, arguments)
        return setup.planned[self, arguments, "shared"]

    def _first_equal(self, setup: Setup, arguments: tuple[Any, ...]) -> Job:
        job = self(setup, *arguments)
        for other in setup.plan.setups_of(setup.name):
            if other.subfolder == setup.subfolder:
                break
            try:
                candidate = self(other, *arguments) if other.builds(*arguments[:2]) else None
            except LexadaptError:  # that variant lacks a file, which matters only if it is built
                continue
            is_equal = candidate and candidate.fingerprint == job.fingerprint
            if candidate and is_equal and set(job.seeds) <= set(candidate.seeds):
                return candidate
        return job
