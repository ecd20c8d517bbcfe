"""`adapt` and `neighbours`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import read_lines

if TYPE_CHECKING:
    from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)


def _open_space(path: Path) -> "Space":
    from lexadapt.vectors.formats import read_vectors
    from lexadapt.vectors.lexicon import is_ours, load_lexicon

    return load_lexicon(path).space if is_ours(path) else read_vectors(path)


@click.command()
@click.argument("initial", type=PATH)
@click.argument("refined", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="OUT")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "binary", "projector"]),
    help="word2vec text or binary, or a folder for the Embedding Projector.  "
    "[default: binary if OUT ends in .bin, else text]",
)
@click.option("-k", type=POSITIVE, metavar="K", help="How many neighbours lend their shifts.")
@click.option(
    "--seen", type=PATH, help="The trained words, one a line.  [default: those that moved]"
)
@options.config
def adapt(
    initial: Path,
    refined: Path,
    output: Path,
    form: str | None,
    k: int | None,
    seen: Path | None,
    config_file: Path | None,
) -> None:
    """Carry a fine-tuning of vectors to unseen words (AER)."""
    from lexadapt.vectors.adaptation import adapt_space
    from lexadapt.vectors.formats import write_projector, write_word2vec

    inputs = [initial, refined, seen, config_file]
    options.check_output(output, inputs, folder=form == "projector")
    config = options.configure(config_file, {})
    words = [line.strip() for _, line in read_lines(seen)] if seen else None
    spaces = _open_space(initial), _open_space(refined)
    space = adapt_space(*spaces, words, k or config.aer.k, config.accelerator)
    if form == "projector":
        for name in ("vectors.tsv", "metadata.tsv"):
            options.check_output(output / name, inputs)
        write_projector(space, output)
    else:
        write_word2vec(space, output, form == "binary" or (not form and output.suffix == ".bin"))
    logger.info("wrote %s vectors to %s", f"{len(space.words):,}", output)


@click.command()
@click.argument("source", type=PATH)
@click.argument("word")
@click.option("--adapted", type=PATH, help="The vectors after adaptation, shown alongside.")
@click.option("--minus", multiple=True, metavar="B", help="For an analogy: WORD - B + C.")
@click.option("--plus", multiple=True, metavar="C")
@click.option("-n", "count", type=POSITIVE, metavar="N", default=10, show_default=True)
def neighbours(
    source: Path,
    word: str,
    adapted: Path | None,
    minus: tuple[str, ...],
    plus: tuple[str, ...],
    count: int,
) -> None:
    """Show a word's nearest words, before and after adaptation.

    SOURCE is a vector file, or a model: nn-er and nn-er-aer hold both spaces.
    """
    from lexadapt.core import archive
    from lexadapt.models.bundle import Bundle
    from lexadapt.vectors.lexicon import is_ours
    from lexadapt.vectors.nearest import nearest

    is_model = is_ours(source) and archive.kind_of(source) == "model"
    spaces = Bundle.load(source).spaces() if is_model else [_open_space(source)]
    if not spaces[0].dimensions:
        raise LexadaptError(f"{source}: this model holds no vectors")
    if adapted:
        spaces = [spaces[0], _open_space(adapted)]
    columns = [nearest(space, [word, *plus], minus, count) for space in spaces]
    click.echo("before\tcosine\tafter\tcosine" if len(columns) > 1 else "word\tcosine")
    for row in zip(*columns, strict=False):
        click.echo("\t".join(f"{found}\t{cosine:.3f}" for found, cosine in row))
