"""Runs Snakemake on the real rules, with every job in Snakemake's own process.

Starting Python and loading Lightning take far longer than a tiny job does. So each run is forked
from a server that has loaded the libraries once, and a job's script is run where it stands.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).parents[1]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *("snakemake.cli", "snakemake.workflow", "pytorch_lightning", "torch._dynamo", "gensim"),
        *("pandas", "matplotlib.figure", "sklearn.cluster", "scipy.stats", "pydantic.main"),
    ]
)


def snakemake(
    folder, *arguments, root=ROOT, succeeds=True, libraries=None, cores=1, snakefile=None
):
    """Returns all that it printed. `libraries` is a folder to put first on Python's path."""
    argv = [
        "snakemake",
        "-s",
        *map(str, [snakefile or root / "Snakefile", *arguments]),
        "--cores",
        str(cores),
    ]
    path = [str(place) for place in (libraries, root / "src") if place]
    with tempfile.NamedTemporaryFile("r", errors="replace") as output:
        process = _FORKS.Process(target=_main, args=(folder, argv, path, output.name))
        process.start()
        process.join(timeout=200)
        process.kill()
        printed = output.read()
    assert (process.exitcode == 0) == succeeds, printed[-5000:]
    return printed


def _main(folder, argv, path, output):
    from snakemake import cli
    from snakemake.scheduling.job_scheduler import JobScheduler
    from snakemake.script import PythonScript

    os.chdir(folder)
    file = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(file, stream)
    sys.path[:0], sys.argv = path, argv
    PythonScript.execute_script = _run_script
    JobScheduler._schedule_reevalutation = lambda *_: None  # its timers delay each exit
    cli.main()


_ONE_AT_A_TIME = threading.Lock()


def _run_script(self, script, edit=False):
    try:
        # Each script's preamble doubles the path.
        with _ONE_AT_A_TIME, mock.patch.object(sys, "path", [*sys.path]):
            runpy.run_path(script, run_name="__main__")
    except SystemExit as exit:
        if exit.code:
            raise subprocess.CalledProcessError(exit.code, script) from None
