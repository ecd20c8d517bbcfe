"""From what Snakemake was told on its command line to a checked plan."""

import argparse
import base64
import json
import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from snakemake.cli import get_profile_dir, parse_config

from lexadapt.config.loading import check_config
from lexadapt.config.schema import Config
from lexadapt.io.yaml_files import merge, read_yaml
from lexadapt.pipeline.lookups.experiments import check_names
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.wiring.places import explained

logger = logging.getLogger(__name__)

# Hands the profile's `config` on to a cluster's nodes, which are not told the profile.
PROFILE_CONFIG = "LEXADAPT_PROFILE_CONFIG"


@explained
def make_plan(config: Mapping[str, Any], workflow: Any, is_shared: bool) -> Plan:
    """Takes Snakemake's `config` and `workflow`. A shared config is another Snakefile's too."""
    files = [Path(file) for file in workflow.overwrite_configfiles]
    for file in files:
        read_yaml(file)  # refuses two equal keys, of which Snakemake keeps the last
    if workflow.is_main_process:
        os.environ.pop(PROFILE_CONFIG, None)
        if entries := _profile_config():
            os.environ[PROFILE_CONFIG] = base64.b32encode(json.dumps(entries).encode()).decode()
    if PROFILE_CONFIG in os.environ:
        from_profile = parse_config(json.loads(base64.b32decode(os.environ[PROFILE_CONFIG])))
        config = merge(merge(config, from_profile), workflow.config_settings.config)
    if is_shared and (others := [key for key in config if key not in Config.model_fields]):
        if workflow.is_main_process:
            logger.warning("lexadapt leaves these keys to your Snakefile: %s", ", ".join(others))
        config = {key: value for key, value in config.items() if key not in others}
    cores = workflow.resource_settings.cores or 1
    plan = Plan(check_config(config, files), files, Path(".snakemake", "lexadapt"), cores)
    check_names(plan.config)
    return plan


def _profile_config() -> list[str]:
    """Returns the `config` of the profiles. Snakemake drops it if the command line has one."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", "--workflow-profile", action="append", default=[])
    names: Sequence[Any] = parser.parse_known_args()[0].profile or [os.getenv("SNAKEMAKE_PROFILE")]
    entries: list[str] = []
    for _, file in filter(None, map(get_profile_dir, filter(None, names))):
        given = read_yaml(file).get("config") or []
        if isinstance(given, dict):
            entries += [f"{key}={value}" for key, value in given.items()]
        else:
            entries += [given] if isinstance(given, str) else given
    return entries
