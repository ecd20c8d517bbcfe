"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from lexadapt.config.schema import Config
    from lexadapt.transcripts.reader import Options

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True)
POSITIVE = click.IntRange(min=1)

config = click.option(
    "--config", "config_file", type=PATH, help="YAML file that changes the default settings."
)
force = click.option("--force", is_flag=True, help="Replace the output, whatever it holds.")
_encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="Encoding of the text files."
)
_format = click.option(
    "--format",
    "form",
    default="auto",
    metavar="NAME",
    help="Of the transcripts, if the guess is wrong: conllu, text (as it is), dialog (text with "
    "speakers and marks), whisper, jsonl, srt, vtt, ctm, stm, table, textgrid, elan, trs or chat.",
)


WITHIN_TRANSCRIPTS: dict[str, dict[str, Any]] = {
    "tier": {"multiple": True, "metavar": "NAME", "help": "Of TextGrid or ELAN; repeatable."},
    "text_column": {"metavar": "N|NAME", "help": "Of a table."},
    "speaker_column": {"metavar": "N|NAME", "help": "Of a table."},
    "start_column": {"metavar": "N|NAME", "help": "Of a table."},
    "end_column": {"metavar": "N|NAME", "help": "Of a table."},
    "speaker": {"multiple": True, "metavar": "NAME", "help": "Read only these; repeatable."},
    "recording": {"multiple": True, "metavar": "NAME", "help": "Read only these; repeatable."},
    "convention": {
        "default": "auto",
        "metavar": "NAME",
        "help": "Of the transcriber, if the guess is wrong: none, CHAT, ACLEW, GAT, Jefferson, "
        "DuBois, lengthening, TCOF or Teams.",
    },
}
any_language = click.option(
    "--any-language", is_flag=True, help="Take a file that declares another than the model's."
)


def within_transcripts(command: F) -> F:
    """Where a transcript has its speech. The command passes these on to `reading`."""
    for name, settings in reversed(WITHIN_TRANSCRIPTS.items()):
        command = click.option(f"--{name.replace('_', '-')}", **settings)(command)
    return command


def transcripts(command: F) -> F:
    """All options on how transcripts are read."""
    return _format(_encoding(within_transcripts(command)))


_COLUMN = {"metavar": "N|NAME", "type": str}
_LAYOUT: dict[str, dict[str, Any]] = {
    "--drop-tag": {
        "multiple": True,
        "metavar": "TAG",
        "help": "Leave these words out; repeatable.",
    },
    "--format": {"type": click.Choice(["auto", "conllu", "columns", "inline", "swda"])},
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
    from lexadapt.config.loading import load_config

    given = {key: value for key, value in layout_options.items() if value not in (None, ())}
    if "drop_tag" in given:
        given["drop_tags"] = list(given.pop("drop_tag"))
    if given.get("delimiter") == r"\t":
        given["delimiter"] = "tab"
    changes = {key: value for key, value in others.items() if value is not None}
    return load_config(config_file, changes | {"study_defaults": {"layout": given}})


def reading(
    form: str,
    encoding: str,
    tier: tuple[str, ...],
    speaker: tuple[str, ...],
    recording: tuple[str, ...],
    convention: str,
    **columns: str | None,
) -> "Options":
    from lexadapt.transcripts.reader import Options

    chosen = {name.removesuffix("_column"): choice for name, choice in columns.items() if choice}
    return Options(form, encoding, tier, chosen, speaker, recording, convention)
