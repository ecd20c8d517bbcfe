"""The entry point."""

import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from lexadapt import __version__
from lexadapt.cli import evaluate, models, study, tagging, vectors
from lexadapt.core.errors import LexadaptError
from lexadapt.io.terminal import SafeFormatter
from lexadapt.text.characters import printable


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _unwinding_on_signals():
                result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has had enough; click ends quietly
            raise
        except (LexadaptError, OSError, MemoryError) as error:
            cause = "not enough memory" if isinstance(error, MemoryError) else str(error)
            if isinstance(error, OSError):
                cause = f"{error.filename or 'the output'}: {error.strerror or error}"
            _give_up_unwritten_output()
            notes = getattr(error, "__notes__", [])
            raise click.ClickException(printable(". ".join([cause, *notes]))) from error
        return result

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of use


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turns SIGTERM into an exception, or Python would leave its partial files behind."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:  # not one that is ignored, as under nohup
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _give_up_unwritten_output() -> None:
    """Python would try it again on leaving, and report a full disk twice."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    cls=_Commands,
    commands=[
        *(models.starter, tagging.read, tagging.tag, tagging.measure, tagging.select),
        *(models.train, evaluate.evaluate, models.embed),
        *(vectors.adapt, vectors.debias, vectors.neighbours, study.init, study.run),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="lexadapt")
def main() -> None:
    """Tag speech transcripts with parts of speech, from little tagged data."""
    logger, handler = logging.getLogger("lexadapt"), logging.StreamHandler(sys.stderr)
    handler.setFormatter(SafeFormatter())
    handler.addFilter(_name_warnings)
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):  # CoNLL-U is UTF-8 in any locale
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")


def _name_warnings(record: logging.LogRecord) -> bool:
    if record.levelno == logging.WARNING:
        record.msg = f"Warning: {record.msg}"
    return True
