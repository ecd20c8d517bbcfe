"""`read`, `tag`, `measure` and `select`."""

import logging
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.core.errors import LexadaptError
from lexadapt.core.machine import allotted_cores
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.io.files import STDIN, suffix_of
from lexadapt.io.outputs import STDOUT, check_output
from lexadapt.io.replacing import refusal, would_lose
from lexadapt.transcripts.destination import ONE_FOR_EACH, SUFFIXES, Destination

logger = logging.getLogger(__name__)


_table_output = click.option(
    "-o", "--output", type=PATH, default=STDOUT, help="A workbook if it ends in .xlsx, else a TSV."
)


@click.command()
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@_table_output
@options.force
@options.transcripts
@options.config
def read(
    files: tuple[Path, ...], output: Path, force: bool, config_file: Path | None, **reading: Any
) -> None:
    """Show how transcripts are read, as a table with a turn a row.

    It needs no model. Mend the table where it is wrong, and give it to `tag`.
    """
    from lexadapt.io.tables import TableOutput
    from lexadapt.transcripts.cutting import Cutter
    from lexadapt.transcripts.inputs import Inputs
    from lexadapt.transcripts.readers.turn_table import COLUMNS
    from lexadapt.transcripts.showing import turn_rows

    config = options.configure(config_file, {})
    being_written = Destination(output, "tsv", is_folder=False).being_written
    inputs = Inputs(files or [STDIN], options.reading(**reading), config.marks, being_written)
    table = TableOutput(output, "read", [*inputs.files, config_file], force)
    table.write(COLUMNS, turn_rows(inputs, Cutter(config.study_defaults.tokeniser, config.marks)))
    inputs.report()


@click.command()
@click.argument("model", type=PATH)
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@click.option("-o", "--output", default="-", metavar="FILE|FOLDER/", help="[default: print]")
@click.option(
    "--to",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    help="[default: by the extension of --output, or else conllu]",
)
@click.option("--details", is_flag=True, help="Add each tag's confidence and W category.")
@click.option(
    "--tag-column",
    type=click.IntRange(3),
    metavar="N",
    help="Of CoNLL-U.  [default: the one that the model learnt from]",
)
@click.option("--threads", type=POSITIVE, help="For large input. [default: all cores]")
@options.force
@options.transcripts
@options.any_language
@options.config
def tag(
    model: Path,
    files: tuple[Path, ...],
    output: str,
    to: str | None,
    details: bool,
    tag_column: int | None,
    threads: int | None,
    force: bool,
    any_language: bool,
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Tag transcripts.

    FILE is a transcript of any format, or a folder of them. Without one, standard input is read.
    """
    from lexadapt.config.marks import marks_and_plugins
    from lexadapt.models.bundle import Bundle
    from lexadapt.transcripts.inputs import Inputs
    from lexadapt.transcripts.tagging import Tagging

    destination = Destination.of(output, to, files)
    if (details and destination.kind in ONE_FOR_EACH) or (
        tag_column and destination.kind != "conllu"
    ):
        option = "--tag-column" if tag_column else "--details"
        logger.warning("%s has no effect on %s", option, destination.kind)
    marks, plugins = marks_and_plugins(config_file)
    inputs = Inputs(files or [STDIN], options.reading(**reading), marks, destination.being_written)
    guard = destination.check(inputs.files, [model, config_file], force)
    bundle, cores = Bundle.load(model, plugins), threads or allotted_cores()
    predictor = bundle.predictor
    inputs.read_for(None if any_language else predictor.language, SENTENCES in predictor.layers)
    Tagging(bundle, marks, inputs, details, tag_column, cores).write(destination, guard)
    inputs.report()


@click.command()
@click.argument("model", type=PATH)
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@_table_output
@options.force
@options.transcripts
@options.any_language
@options.config
def measure(
    model: Path,
    files: tuple[Path, ...],
    output: Path,
    force: bool,
    any_language: bool,
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Count each speaker's MLU, vocabulary and disfluencies.

    FILE is a transcript of any format, or a folder of them. MLU follows CLAN's rules.
    """
    from lexadapt.config.marks import marks_and_plugins
    from lexadapt.io.tables import TableOutput
    from lexadapt.models.bundle import Bundle
    from lexadapt.transcripts.cutting import Cutter
    from lexadapt.transcripts.inputs import Inputs
    from lexadapt.transcripts.measures import COLUMNS, measured

    marks, plugins = marks_and_plugins(config_file)
    being_written = Destination(output, "tsv", is_folder=False).being_written
    inputs = Inputs(files or [STDIN], options.reading(**reading), marks, being_written)
    table = TableOutput(output, "measure", [*inputs.files, model, config_file], force)
    bundle = Bundle.load(model, plugins)
    inputs.read_for(None if any_language else bundle.predictor.language, joins_cues=True)
    table.write(COLUMNS, list(measured(inputs, Cutter(bundle.defaults.tokeniser, marks), bundle)))
    inputs.report()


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
@click.option(
    "--layers", default="", metavar="NAMES", help="Further columns, such as lemma,feats; or all."
)
@click.option("--check", is_flag=True, help="Set calls or stretches aside, to measure models on.")
@click.option("--after", multiple=True, type=PATH, help="Go on from the turns of this file.")
@options.force
@options.transcripts
@options.any_language
@options.config
def select(
    transcripts: tuple[Path, ...],
    words: int,
    output: Path,
    model: Path | None,
    layers: str,
    check: bool,
    after: tuple[Path, ...],
    force: bool,
    any_language: bool,
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Choose the turns most worth tagging, best first."""
    from lexadapt.models.bundle import Bundle
    from lexadapt.transcripts import check_sets, choosing
    from lexadapt.transcripts.cutting import Cutter
    from lexadapt.transcripts.inputs import Inputs

    if suffix_of(output) in (".csv", ".tsv", ".xls", ".ods", ".json", ".jsonl"):
        raise LexadaptError(f"{output}: `select` writes a workbook (.xlsx) or CoNLL-U")
    is_workbook = suffix_of(output) == ".xlsx"
    if check and not is_workbook:
        raise LexadaptError("--check writes a workbook, which lists its calls: name one with -o")
    _refuse_filled(output, force)
    config = options.configure(config_file, {})
    being_written = Destination(output, "conllu", is_folder=False).being_written
    inputs = Inputs(transcripts, options.reading(**reading), config.marks, being_written)
    check_output(output, [*inputs.files, *after, model, config_file])
    bundle, usual = (
        Bundle.load(model, config.plugin_paths) if model else None,
        config.study_defaults,
    )
    inputs.read_for(bundle.predictor.language if bundle and not any_language else None, False)
    cutter = Cutter(bundle.defaults.tokeniser if bundle else usual.tokeniser, config.marks)
    columns = choosing.layers_to_fill(layers.split(","), bundle) if is_workbook else []
    done = choosing.Done.read(after, cutter, usual.layout)
    cuts, set_aside = inputs.cuts(cutter), check_sets.set_aside_earlier(after, output)
    if check:
        offers, calls = choosing.select_calls(cuts, words, done, set_aside)
        logger.info("set %s aside", check_sets.described(calls))
    else:
        offers, calls = choosing.select_turns(cuts, words, done, set_aside), []
    _refuse_filled(output, force)  # again, as someone may have saved it meanwhile
    if is_workbook:
        choosing.write_for_annotators(offers, bundle, done, columns, calls, output)
    else:
        choosing.write_conllu(offers, bundle, done, output, with_layers=bool(layers))
    logger.info("chose %d turns", len(offers))
    inputs.report()


def _refuse_filled(output: Path, force: bool) -> None:
    if would_lose(output) and not force:
        raise refusal(output, "may hold your tags")
