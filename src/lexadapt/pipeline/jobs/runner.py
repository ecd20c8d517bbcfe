"""Calls a job's function with its log set up, and turns bad input into one message."""

import inspect
import logging
import os
import sys
import time
from collections.abc import Mapping
from contextlib import nullcontext, redirect_stderr
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any

from pydantic import validate_call

from lexadapt.core.errors import EncodingError, LexadaptError, SeveralErrors
from lexadapt.core.machine import allotted_cores
from lexadapt.io.outputs import write_text
from lexadapt.io.terminal import SafeFormatter

logger = logging.getLogger("lexadapt")

# The functions that show their progress. Other jobs run side by side, and their bars would mix.
_SHOW_PROGRESS = ("download", "stream_wikipedia", "download_encoder", "tokenise", "word2vec")


def run_job(snakemake: Any) -> int:
    """Takes the object that Snakemake gives a script, and returns the exit status."""
    params, log = dict(snakemake.params.items()), Path(snakemake.log[0])
    job = params.pop("call")
    shows_progress = job["function"].partition(":")[2] in _SHOW_PROGRESS
    record = Path(job["record"]) if job["record"] else None
    with log.open("w", encoding="utf-8", errors="backslashreplace", buffering=1) as stream:
        _log_to(stream)
        try:
            if record:
                record.unlink(missing_ok=True)
            with nullcontext() if shows_progress else redirect_stderr(stream):
                files = dict([*snakemake.input.items(), *snakemake.output.items()])
                threads = max(1, min(snakemake.threads, allotted_cores()))
                _call(job["function"], files, params, threads)
            if record:
                write_text(record, job["stamp"])
        except (LexadaptError, OSError) as error:
            for cause in error.errors if isinstance(error, SeveralErrors) else [error]:
                if isinstance(cause, EncodingError):
                    cause.option = job["encoding_key"]
                logger.error("%s", cause)
            return 1
        except Exception as error:
            logger.exception("%r, from a bug in lexadapt or in a plug-in: see %s", error, log)
            return 1
        seconds = sum(os.times()[:4])
        logger.info("finished after %.1f s of CPU time, with %d MB at most", seconds, _peak_mb())
    return 0


def _call(name: str, files: Mapping[str, Any], params: Mapping[str, Any], threads: int) -> None:
    """The function's annotations turn strings into paths, and plain data into settings."""
    function = resolve_name(name)
    # A rule gives [] for an input that this job goes without.
    arguments = {name: paths for name, paths in files.items() if paths and name != "marker"}
    if "threads" in inspect.signature(function).parameters:
        arguments["threads"] = threads
    logger.info("started after %.1f s of CPU time, on %d threads", time.process_time(), threads)
    logger.info("settings: %s", params)
    validate_call(function)(**arguments, **params)


def _log_to(stream: IO[str]) -> None:
    to_file, to_screen = logging.StreamHandler(stream), logging.StreamHandler(sys.stderr)
    to_file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    to_screen.setFormatter(SafeFormatter("%(levelname)s: %(message)s"))
    # Errors are shown when the run ends, where they are not buried: see `console`.
    to_screen.addFilter(lambda record: record.levelno == logging.WARNING)
    logger.handlers, logger.propagate = [to_file, to_screen], False
    logger.setLevel(logging.INFO)


def _peak_mb() -> float:
    """Exact, where Snakemake's benchmark samples it."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
