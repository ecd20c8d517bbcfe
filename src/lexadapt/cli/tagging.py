"""`tag`, `evaluate` and `select`."""

import json
import logging
import os
import sys
from pathlib import Path
from select import select as ready
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.core.files import STDIN, expand

logger = logging.getLogger(__name__)


def _stdin_is_idle() -> bool:
    """True while a live source, such as a recogniser, has nothing more to say."""
    return os.name == "posix" and not ready([0], [], [], 0)[0]


@click.command()
@click.argument("model", type=PATH)
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@click.option("--details", is_flag=True, help="Add each tag's confidence and W category to MISC.")
@click.option("--tag-column", type=click.IntRange(3), metavar="N", default=4, show_default=True)
@options.transcript_format
@options.encoding
def tag(
    model: Path, files: tuple[Path, ...], details: bool, tag_column: int, form: str, encoding: str
) -> None:
    """Tag transcripts, and print CoNLL-U.

    FILE is CoNLL-U, or text with a turn a line. Without one, standard input is read.
    """
    from lexadapt.models.annotate import batches, fill_tags
    from lexadapt.models.bundle import Bundle
    from lexadapt.models.turns import read_turns
    from lexadapt.written.tokeniser import Tokeniser

    paths = expand(files or [STDIN])
    bundle = Bundle.load(model)
    turns = read_turns(paths, form, encoding, Tokeniser(bundle.rules))
    is_live = paths == [STDIN]
    for batch in batches(turns, lambda turn: len(turn.rows), lambda: is_live and _stdin_is_idle()):
        fill_tags(batch, bundle, tag_column - 1, details)
        sys.stdout.write("".join(map(str, batch)))
        sys.stdout.flush()


@click.command()
@click.argument("model", type=PATH)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@options.layout
@options.config
def evaluate(
    model: Path, gold: tuple[Path, ...], as_json: bool, config_file: Path | None, **layout: Any
) -> None:
    """Measure a model's error (%) on tagged files."""
    from lexadapt.corpus.reader import read_file
    from lexadapt.evaluation.tally import Tally
    from lexadapt.models.annotate import batches
    from lexadapt.models.bundle import Bundle
    from lexadapt.pipeline.messages import align

    settings = options.configure(config_file, layout).study_defaults.layout
    sentences = (sentence for path in expand(gold) for sentence in read_file(path, settings))
    tally = Tally(Bundle.load(model))
    for batch in batches(sentences, lambda sentence: len(sentence.forms)):
        tally.add(batch)
    summary = tally.summary()
    if as_json:
        click.echo(json.dumps(summary, indent=2, ensure_ascii=False))
        return
    kinds = [(kind, words, summary[kind]) for kind, words in summary["words"].items()]
    tags = [(name, own["words"], own["error"]) for name, own in summary["by_tag"].items()]
    for heading, rows in (("kind", kinds), ("tag", tags)):
        cells = [
            [name, f"{n:,}", "-" if error is None else f"{error:.2f}"] for name, n, error in rows
        ]
        click.echo(align([[heading, "words", "error %"], *cells], labels=1) + "\n")


@click.command()
@click.argument("transcripts", nargs=-1, required=True, type=PATH)
@click.option("--words", type=POSITIVE, required=True, metavar="N", help="The most to tag.")
@click.option("--model", type=PATH, help="Pre-tag with this model, and cut words as it does.")
@click.option("--after", multiple=True, type=PATH, help="Go on from the turns of this file.")
@options.transcript_format
@options.encoding
@options.config
def select(
    transcripts: tuple[Path, ...],
    words: int,
    model: Path | None,
    after: tuple[Path, ...],
    form: str,
    encoding: str,
    config_file: Path | None,
) -> None:
    """Print the turns most worth tagging, best first, as CoNLL-U."""
    from lexadapt.corpus.conllu import UPOS
    from lexadapt.models.annotate import fill_tags, select_turns
    from lexadapt.models.bundle import Bundle
    from lexadapt.models.turns import read_turns
    from lexadapt.written.tokeniser import Tokeniser

    bundle = Bundle.load(model) if model else None
    usual = options.configure(config_file, {}).study_defaults.tokeniser
    tokeniser = Tokeniser(bundle.rules if bundle else usual)
    tagged = read_turns(after, "auto", "utf-8", tokeniser)
    chosen = select_turns(read_turns(transcripts, form, encoding, tokeniser), words, tagged)
    if bundle:
        fill_tags(chosen, bundle, UPOS, details=False)
    sys.stdout.write("".join(map(str, chosen)))
    logger.info("chose %d turns", len(chosen))
