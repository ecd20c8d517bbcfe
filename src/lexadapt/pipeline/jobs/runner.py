"""Calls a step's function with its log set up, and turns bad input into one message."""

import inspect
import logging
import os
import sys
import time
from contextlib import nullcontext, redirect_stderr, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from lexadapt.core.errors import LexadaptError
from lexadapt.core.machine import allotted_cores
from lexadapt.core.outputs import write_text
from lexadapt.core.terminal import SafeFormatter

logger = logging.getLogger("lexadapt")


def run_job(order: dict[str, Any], threads: int, done: Path, log: Path, show_progress: bool) -> int:
    """Returns the exit status. The function's annotations turn strings into paths and settings."""
    with log.open("w", encoding="utf-8", errors="backslashreplace", buffering=1) as stream:
        _link(log, order["logs"])
        to_file, to_screen = logging.StreamHandler(stream), logging.StreamHandler(sys.stderr)
        to_file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        to_screen.setFormatter(SafeFormatter("%(levelname)s: %(message)s"))
        # Errors are shown when the run ends, where they are not buried: see `console`.
        to_screen.addFilter(lambda record: record.levelno == logging.WARNING)
        logger.handlers, logger.propagate = [to_file, to_screen], False
        logger.setLevel(logging.INFO)
        try:
            with nullcontext() if show_progress else redirect_stderr(stream):
                function = validate_call(resolve_name(order["job"]))
                arguments = {"out": order["folder"], **order["arguments"]}
                if "threads" in inspect.signature(function).parameters:
                    arguments["threads"] = max(1, min(threads, allotted_cores()))
                logger.info("started after %.1f s of CPU time", time.process_time())
                function(**arguments)
            write_text(done, order["about"])
        except (LexadaptError, OSError) as error:
            logger.error("%s", error)
            return 1
        except Exception as error:
            logger.exception("%r, from a bug in lexadapt or in a plug-in: see %s", error, log)
            return 1
        logger.info(
            "finished after %.1f s of CPU time, with %d MB at most", sum(os.times()[:4]), _peak_mb()
        )
    return 0


def _link(log: Path, links: list[str]) -> None:
    for link in map(Path, links):
        with suppress(OSError):  # some file systems have no links
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(os.path.relpath(log.resolve(), link.parent.resolve()))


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
