"""`tag` and `select`."""

import logging
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import STDIN, expand, suffix_of
from lexadapt.core.outputs import STDOUT, check_output

logger = logging.getLogger(__name__)

_SUFFIXES = {"conllu": ".conllu", "jsonl": ".jsonl", "tsv": ".tsv"}
_SUFFIXES |= {"textgrid": ".TextGrid", "elan": ".eaf"}


@click.command()
@click.argument("model", type=PATH)
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@click.option("-o", "--output", default="-", metavar="FILE|FOLDER/", help="[default: print]")
@click.option(
    "--to",
    type=click.Choice(list(_SUFFIXES), case_sensitive=False),
    help="[default: by the extension of --output, or else conllu]",
)
@click.option("--details", is_flag=True, help="Add each tag's confidence and W category.")
@click.option(
    "--tag-column",
    type=click.IntRange(3),
    metavar="N",
    help="Of CoNLL-U.  [default: the one that the model learnt from]",
)
@options.transcripts
@options.config
def tag(
    model: Path,
    files: tuple[Path, ...],
    output: str,
    to: str | None,
    details: bool,
    tag_column: int | None,
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Tag transcripts.

    FILE is a transcript of any format, or a folder of them. Without one, standard input is read.
    """
    from lexadapt.config.marks import marks_and_plugins
    from lexadapt.models.bundle import Bundle
    from lexadapt.models.tagging import Tagging

    paths, target = expand(files or [STDIN]), Path(output)
    is_many = len(paths) > 1 or any(path.is_dir() for path in files)
    is_folder = target.is_dir() or output.endswith(("/", "\\"))
    is_folder |= is_many and not target.suffix and target != STDOUT and not target.exists()
    kind = to or ("conllu" if is_folder else _kind_of(target))
    if (details and kind in ("textgrid", "elan")) or (tag_column and kind != "conllu"):
        logger.warning(
            "%s has no effect on %s", "--tag-column" if tag_column else "--details", kind
        )
    check_output(target, inputs := [*paths, model, config_file], is_folder)
    marks, plugins = marks_and_plugins(config_file)
    how = options.reading(**reading)
    tagging = Tagging(Bundle.load(model, plugins), marks, how, kind, details, tag_column)
    if is_folder:
        tagging.to_folder(paths, target, _SUFFIXES[kind], inputs)
    else:
        tagging.to_file(paths, target)


def _kind_of(output: Path) -> str:
    kinds = {suffix.lower(): kind for kind, suffix in _SUFFIXES.items()}
    if (suffix := suffix_of(output)) in (".csv", ".json", ".xlsx", ".srt", ".vtt", ".trs"):
        raise LexadaptError(f"{output}: `tag` writes {', '.join(_SUFFIXES)}. Choose with --to")
    return kinds.get(suffix, "conllu")


@click.command()
@click.argument("transcripts", nargs=-1, required=True, type=PATH)
@click.option("--words", type=POSITIVE, required=True, metavar="N", help="The most to tag.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    default=STDOUT,
    help="A workbook if it ends in .xlsx, else CoNLL-U.",
)
@click.option("--model", type=PATH, help="Pre-tag with this model, and cut words as it does.")
@click.option("--after", multiple=True, type=PATH, help="Go on from the turns of this file.")
@options.transcripts
@options.config
def select(
    transcripts: tuple[Path, ...],
    words: int,
    output: Path,
    model: Path | None,
    after: tuple[Path, ...],
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Choose the turns most worth tagging, best first."""
    from lexadapt.models.bundle import Bundle
    from lexadapt.models.choosing import Done, select_turns, write_chosen
    from lexadapt.models.cutting import Cutter
    from lexadapt.models.speech import cut_files

    check_output(output, [*transcripts, *after, model, config_file])
    if suffix_of(output) in (".csv", ".tsv", ".xls", ".ods", ".json", ".jsonl"):
        raise LexadaptError(f"{output}: `select` writes a workbook (.xlsx) or CoNLL-U")
    if suffix_of(output) == ".xlsx" and output.exists():
        raise LexadaptError(f"{output} exists already, and may hold your tags: choose another name")
    config = options.configure(config_file, {})
    bundle, usual = (
        Bundle.load(model, config.plugin_paths) if model else None,
        config.study_defaults,
    )
    cutter = Cutter(bundle.defaults.tokeniser if bundle else usual.tokeniser, config.marks)
    done = Done.read(after, cutter, usual.layout)
    chosen = select_turns(cut_files(transcripts, options.reading(**reading), cutter), words, done)
    write_chosen(chosen, bundle, done, output)
    logger.info("chose %d turns", len(chosen))
