"""Calls a job's function with its log set up, and turns bad input into one message."""

import inspect
import logging
import os
import resource
import sys
import time
from contextlib import nullcontext, redirect_stderr
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from lexadapt.core.errors import LexadaptError

logger = logging.getLogger("lexadapt")


def run_job(
    job: str, arguments: dict[str, Any], threads: int, log: Path, show_progress: bool
) -> int:
    """Returns the exit status. The function's annotations turn strings into paths and settings."""
    with log.open("w", encoding="utf-8", buffering=1) as stream:
        to_file, to_screen = logging.StreamHandler(stream), logging.StreamHandler(sys.stderr)
        to_file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        to_screen.setFormatter(logging.Formatter("%(levelname)s: %(message)s"))
        # Errors are shown when the run ends, where they are not buried: see `messages`.
        to_screen.addFilter(lambda record: record.levelno == logging.WARNING)
        logger.handlers, logger.propagate = [to_file, to_screen], False
        logger.setLevel(logging.INFO)
        try:
            with nullcontext() if show_progress else redirect_stderr(stream):
                function = validate_call(resolve_name(f"lexadapt.pipeline.jobs.{job}"))
                if "threads" in inspect.signature(function).parameters:
                    arguments["threads"] = threads
                logger.info("started after %.1f s of CPU time", time.process_time())
                function(**arguments)
        except LexadaptError as error:
            logger.error("%s", error)
            return 1
        except Exception:
            logger.exception("a bug in lexadapt: please report it, with %s", log)
            return 1
        logger.info("finished after %.1f s of CPU time, with %d MB at most", *_usage())
    return 0


def _usage() -> tuple[float, float]:
    """With the job's worker processes. It tells a cluster's user what to ask for."""
    whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    peak = max(resource.getrusage(who).ru_maxrss for who in whose)
    return sum(os.times()[:4]), peak / (2**20 if sys.platform == "darwin" else 2**10)
