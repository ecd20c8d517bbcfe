# The checked config, and the plan.

import argparse
import atexit
import functools
import logging
import os
import re
import sys
import time
import typing
from pathlib import Path

from snakemake.cli import get_profile_dir, parse_config
from snakemake.settings.enums import RerunTrigger
from snakemake.utils import min_version

from lexadapt.core.characters import printable
from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PROJECT
from lexadapt.pipeline import console
from lexadapt.pipeline.config import check_config
from lexadapt.pipeline.plan import SUMMARY, Plan
from lexadapt.pipeline.schema import Target
from lexadapt.pipeline.yaml_files import merge, read_yaml

min_version("9.27")

STARTED = time.time()
ENV = str(PROJECT / "envs" / "lexadapt.yaml")


def explained(function):
    """Bad input ends the run with one message. Snakemake would wrap any exit in a traceback."""

    @functools.wraps(function)
    def call(*arguments):
        try:
            return function(*arguments)
        except LexadaptError as error:
            print(f"Error: {printable(str(error))}", file=sys.stderr, flush=True)
            os._exit(1)  # nothing is locked or running while the jobs are planned

    return call


def profile_config():
    """The `config` of the profiles, which Snakemake drops if the command line has its own."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", "--workflow-profile", action="append", default=[])
    names = parser.parse_known_args()[0].profile or [os.environ.get("SNAKEMAKE_PROFILE")]
    entries = []
    for _, file in filter(None, map(get_profile_dir, filter(None, names))):
        own = read_yaml(file).get("config") or []
        pairs = [f"{key}={value}" for key, value in own.items()] if isinstance(own, dict) else own
        entries += [pairs] if isinstance(pairs, str) else pairs
    return entries


@explained
def make_plan():
    settings, raw = workflow.config_settings, config
    files = [DEFAULTS_FILE, *map(Path, workflow.overwrite_configfiles)]
    for file in files[1:]:
        read_yaml(file)  # Snakemake keeps the last of two equal keys
    if workflow.is_main_process and (entries := profile_config()):
        raw = merge(merge(raw, parse_config(entries)), settings.config)
        settings.config_args = [*entries, *settings.config_args]  # for the cluster's nodes
    return Plan(check_config(raw, files), files, Path(".snakemake", "lexadapt"))


PLAN = make_plan()
OUT = PLAN.root.as_posix()
atexit.register(PLAN.store.digests.save)
if workflow.is_main_process:
    print(f"Study: {', '.join(PLAN.studies)} ({PLAN.reason})", file=sys.stderr)
    if os.environ.pop(console.BRIEF, None) and not workflow.output_settings.dryrun:
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(console.ShortView(PLAN.store.steps))
else:
    logging.getLogger("lexadapt").setLevel(logging.ERROR)

# A key already covers settings, inputs and code. Snakemake's own triggers would add reruns for a
# touched script, or for another spelling of a path. It has no such setting within a Snakefile.
type(workflow).rerun_triggers = frozenset({RerunTrigger.MTIME})
