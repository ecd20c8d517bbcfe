"""The entry point."""

import io
import logging
import sys
from typing import Any

import click

from lexadapt import __version__
from lexadapt.cli import study, tagging, training, vectors
from lexadapt.core.errors import LexadaptError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LexadaptError as error:
            raise click.ClickException(str(error)) from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of use


@click.group(
    cls=_Commands,
    commands=[
        *(training.embed, tagging.select, training.train, tagging.evaluate, tagging.tag),
        *(vectors.adapt, vectors.neighbours, study.init, study.run),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="lexadapt")
def main() -> None:
    """Tag speech transcripts with parts of speech, from little tagged data."""
    logger = logging.getLogger("lexadapt")
    logger.handlers, logger.propagate = [logging.StreamHandler(sys.stderr)], False
    logger.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):  # CoNLL-U is UTF-8 in any locale
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
