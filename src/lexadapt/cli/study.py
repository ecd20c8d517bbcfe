"""`init` and `run`: the packaged workflow."""

import os
import sys
from itertools import pairwise
from pathlib import Path

import click

from lexadapt.cli.options import PATH
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import write_text
from lexadapt.core.project import PROJECT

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

    Runs Snakemake on the packaged workflow, with ./config.yaml if there is one. `--profile`
    also takes the names local, slurm and generic.
    """
    from lexadapt.pipeline.config import read_yaml

    arguments = list(options)
    for position, (option, name) in enumerate(pairwise(options), 1):
        packaged = PROJECT / "workflow" / "profiles" / name
        if option == "--profile" and not Path(name).exists() and packaged.is_dir():
            arguments[position] = str(packaged)
    own = []
    if _CONFIG.exists():
        read_yaml(_CONFIG)  # Snakemake would not say on which line the YAML is broken
        own = ["--configfile", str(_CONFIG)]
    command = ["-m", "snakemake", *own, "--snakefile", str(PROJECT / "Snakefile")]
    os.execv(sys.executable, [sys.executable, *command, "--rerun-incomplete", *arguments])
