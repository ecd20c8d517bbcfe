"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import expand

if TYPE_CHECKING:
    from lexadapt.pipeline.config import Config

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True)
POSITIVE = click.IntRange(min=1)

encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="Encoding of the text files."
)
config = click.option(
    "--config", "config_file", type=PATH, help="YAML file that changes the default settings."
)
transcript_format = click.option(
    "--format",
    "form",
    type=click.Choice(["auto", "conllu", "text"]),
    default="auto",
    help="CoNLL-U, or text with a turn a line.  [default: auto]",
)

_COLUMN = {"metavar": "N|NAME", "type": str}
_LAYOUT: dict[str, dict[str, Any]] = {
    "--drop-tag": {
        "multiple": True,
        "metavar": "TAG",
        "help": "Leave these words out; repeatable.",
    },
    "--format": {"type": click.Choice(["auto", "conllu", "columns", "inline"])},
    "--encoding": {"help": "Encoding of the tagged files.  [default: utf-8]"},
    "--delimiter": {"help": "Of columns: tab, space or a character."},
    "--header/--no-header": {"default": None, "help": "Whether the first row holds headings."},
    "--form-column": {**_COLUMN, "help": "The words' column, from 1."},
    "--tag-column": {**_COLUMN, "help": "The tags' column, from 1."},
    "--sentence-column": {**_COLUMN, "help": "A column whose new value starts a sentence."},
}


def layout(command: F) -> F:
    """How tagged files are laid out. The command passes these on to `configure`."""
    for name, settings in reversed(_LAYOUT.items()):
        command = click.option(name, **settings)(command)
    return command


def configure(config_file: Path | None, layout_options: dict[str, Any], **others: Any) -> "Config":
    """The defaults, then the file, then the options that were given."""
    from lexadapt.pipeline.config import load_config

    given = {key: value for key, value in layout_options.items() if value not in (None, ())}
    if "drop_tag" in given:
        given["drop_tags"] = list(given.pop("drop_tag"))
    if given.get("delimiter") == r"\t":
        given["delimiter"] = "tab"
    changes = {key: value for key, value in others.items() if value is not None}
    return load_config(config_file, changes | {"study_defaults": {"layout": given}})


def check_output(output: Path, inputs: Iterable[Path | None], folder: bool = False) -> None:
    """Before the long work, not after it."""
    if output.resolve() in {path.resolve() for path in expand(filter(None, inputs))}:
        raise LexadaptError(f"{output} is an input too, and would be lost: choose another output")
    if output.exists() and not (output.is_dir() if folder else output.is_file()):
        raise LexadaptError(f"{output}: the output must be a {'folder' if folder else 'file'}")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LexadaptError(f"{output}: cannot be written ({error.strerror})") from error
