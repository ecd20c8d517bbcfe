"""`adapt`, `debias` and `neighbours`."""

import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.core.errors import LexadaptError
from lexadapt.io.decoding import read_lines
from lexadapt.io.files import STDIN, describe, line_error, suffix_of
from lexadapt.io.outputs import STDOUT, check_output
from lexadapt.io.replacing import check_unchanged, remember_file
from lexadapt.text.characters import printable

if TYPE_CHECKING:
    from lexadapt.vectors.space import Space

logger = logging.getLogger(__name__)

_output = click.option("-o", "--output", required=True, type=PATH, metavar="OUT")
_format = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "binary", "projector"]),
    help="word2vec text or binary, or a folder for the Embedding Projector.  "
    "[default: binary if OUT ends in .bin, else text]",
)


def _open_space(path: Path) -> "Space":
    from lexadapt.vectors.lexicon import as_lexicon, open_vectors

    return as_lexicon(open_vectors(path), path).space


def _files_of(output: Path, form: str | None) -> list[Path]:
    return [output / "vectors.tsv", output / "metadata.tsv"] if form == "projector" else [output]


def _check(output: Path, form: str | None, inputs: list[Path | None], force: bool) -> None:
    if inputs.count(STDIN) > 1:
        raise LexadaptError("standard input can stand for only one of the files")
    check_output(output, inputs, folder=form == "projector")
    for file in filter(Path.exists, _files_of(output, form)):
        check_output(file, inputs)
        check_unchanged(file, _command(), force)


def _command() -> str:
    return str(click.get_current_context().command.name)


def _write(space: "Space", output: Path, form: str | None) -> None:
    from lexadapt.vectors.formats import write_projector, write_word2vec

    if form == "projector":
        write_projector(space, output)
    else:
        write_word2vec(
            space, output, form == "binary" or (not form and suffix_of(output) == ".bin")
        )
    for file in _files_of(output, form):
        remember_file(_command(), file)
    logger.info("wrote %s vectors to %s", f"{len(space.words):,}", output)


def _words(path: Path) -> list[str]:
    return [line.strip() for _, line in read_lines(path) if line.strip()]


@click.command()
@click.argument("initial", type=PATH)
@click.argument("refined", type=PATH)
@_output
@_format
@click.option("-k", type=POSITIVE, metavar="K", help="How many neighbours lend their shifts.")
@click.option(
    "--seen", type=PATH, help="The trained words, one a line.  [default: those that moved]"
)
@options.force
@options.config
def adapt(
    initial: Path,
    refined: Path,
    output: Path,
    form: str | None,
    k: int | None,
    seen: Path | None,
    force: bool,
    config_file: Path | None,
) -> None:
    """Carry a fine-tuning of vectors to unseen words (AER)."""
    from lexadapt.paper.adaptation import adapt_space

    _check(output, form, [initial, refined, seen, config_file], force)
    config, words = options.configure(config_file, {}), _words(seen) if seen else None
    spaces = _open_space(initial), _open_space(refined)
    _write(adapt_space(*spaces, words, k or config.aer.k, config.accelerator), output, form)


@click.command()
@click.argument("vectors", type=PATH)
@click.option("--pairs", required=True, type=PATH, help="Two words a line, such as `roi reine`.")
@click.option("--keep", type=PATH, help="The words to leave as they are, one a line.")
@_output
@_format
@options.force
def debias(
    vectors: Path, pairs: Path, keep: Path | None, output: Path, form: str | None, force: bool
) -> None:
    """Remove from vectors the direction that word pairs define."""
    from lexadapt.vectors import debias

    _check(output, form, [vectors, pairs, keep], force)
    listed, kept = _pairs(pairs), _words(keep) if keep else []
    result = debias.debias(_open_space(vectors), listed, kept)
    _write(result.space, output, form)
    click.echo(
        f"Mean |cosine| of the other words with the direction of {result.pairs} pairs: "
        f"{result.before:.4f} before, {result.after:.4f} after",
        err=output == STDOUT,
    )


def _pairs(path: Path) -> list[tuple[str, str]]:
    pairs = []
    for number, line in read_lines(path):
        words = [] if line.startswith(("# ", "sep=")) else re.findall(r'[^\s,;/"]+', line)
        if len(words) == 2:
            pairs.append((words[0], words[1]))
        elif words:
            raise line_error(path, number, "expected two words, as in `roi reine`")
    return pairs


@click.command()
@click.argument("source", type=PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--adapted", type=PATH, help="The vectors after adaptation, shown alongside.")
@click.option("--minus", multiple=True, metavar="B", help="For an analogy: WORD - B + C.")
@click.option("--plus", multiple=True, metavar="C")
@click.option("-n", "count", type=POSITIVE, metavar="N", default=10, show_default=True)
@click.option(
    "--tree",
    type=PATH,
    metavar="FILE",
    help="Draw the words, or one word's neighbours, as a tree: .png, .pdf or .svg.",
)
@options.force
def neighbours(
    source: Path,
    words: tuple[str, ...],
    adapted: Path | None,
    minus: tuple[str, ...],
    plus: tuple[str, ...],
    count: int,
    tree: Path | None,
    force: bool,
) -> None:
    """Show a word's nearest words, before and after adaptation.

    SOURCE is a vector file, or a model: nn-er and nn-er-aer hold both spaces.
    """
    from lexadapt.vectors.nearest import nearest

    if len(words) > 1 and (not tree or minus or plus):
        raise click.UsageError("several words need --tree, and take no --minus or --plus")
    if tree:
        _check(tree, None, [source, adapted], force)
    spaces = _spaces(source)
    if adapted:
        spaces = [spaces[0], _open_space(adapted)]
    spaces = [space.without_hidden() for space in spaces]
    if len(words) == 1:
        columns = [nearest(space, [*words, *plus], minus, count) for space in spaces]
        click.echo("before\tcosine\tafter\tcosine" if len(columns) > 1 else "word\tcosine")
        for row in zip(*columns, strict=False):
            click.echo("\t".join(f"{printable(found)}\t{cosine:.3f}" for found, cosine in row))
        near = (word for column in columns for word, _ in column)
        words += tuple(word for word in near if all(word in space.index for space in spaces))
    if tree:
        from lexadapt.vectors.dendrograms import draw_trees

        draw_trees(spaces, list(dict.fromkeys(words)), tree)
        remember_file(_command(), tree)


def _spaces(source: Path) -> "list[Space]":
    from lexadapt.models.bundle import Bundle
    from lexadapt.vectors.lexicon import as_lexicon, open_vectors

    opened = open_vectors(source)
    if not (isinstance(opened, tuple) and opened[0] == "model"):
        return [as_lexicon(opened, source).space]
    if not (spaces := Bundle.from_state(opened[1], source).spaces()):
        raise LexadaptError(f"{describe(source)}: this model holds no vectors")
    return spaces
