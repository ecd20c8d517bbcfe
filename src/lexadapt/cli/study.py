"""`init` and `run`: the packaged workflow."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from lexadapt.cli.options import PATH
from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PROJECT
from lexadapt.io.outputs import write_text

_CONFIG = Path("config.yaml")


@click.command()
@click.argument("file", type=PATH, default=_CONFIG)
def init(file: Path) -> None:
    """Write a commented config for a new study.

    FILE is config.yaml unless you name another.
    """
    if file.exists():
        raise LexadaptError(f"{file} exists already, and was left as it is")
    write_text(file, (PROJECT / "workflow" / "new_study.yaml").read_text(encoding="utf-8"))
    option = "" if file == _CONFIG else f" --configfile {file}"
    click.echo(f"Wrote {file}. Edit it, then run: lexadapt run --cores 8{option}", err=True)


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[SNAKEMAKE OPTIONS]")
def run(options: tuple[str, ...]) -> None:
    """Build a study's tables in the current folder.

    Runs Snakemake on the packaged workflow, with ./config.yaml if there is one, and any
    `--configfile` laid over it. `--profile` also takes the names local, slurm, lsf and generic.
    `--verbose` shows all that Snakemake says.
    """
    from lexadapt.pipeline.console import BRIEF

    command = [sys.executable, "-m", "snakemake", *_snakemake_options(options)]
    if "--verbose" not in options:
        os.environ[BRIEF] = "1"
    if os.name != "posix":  # where exec would return at once
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _snakemake_options(options: Sequence[str]) -> list[str]:
    """Joins repeats of `--configfile` and `--config`, of which Snakemake would keep the last."""
    from lexadapt.io.yaml_files import read_yaml

    parser = argparse.ArgumentParser("lexadapt run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--profile", action="append", default=[])
    repeatable, rest = parser.parse_known_args(options)
    files = ([str(_CONFIG)] if _CONFIG.exists() else []) + repeatable.configfile
    for file in files:
        read_yaml(Path(file))  # Snakemake would not say on which line the YAML is broken
    arguments = [*(["--configfile", *files] if files else []), "--config", *repeatable.config]
    for name in repeatable.profile:
        packaged = PROJECT / "workflow" / "profiles" / name
        is_ours = not Path(name).exists() and packaged.is_dir()
        arguments += ["--profile", str(packaged) if is_ours else name]
    return [*arguments, "--snakefile", str(PROJECT / "Snakefile"), "--rerun-incomplete", *rest]
