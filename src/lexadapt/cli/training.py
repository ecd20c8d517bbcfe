"""`embed` and `train`."""

import logging
import os
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.taggers.systems import BEST, SYSTEMS

logger = logging.getLogger(__name__)


@click.command()
@click.argument("text", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="VECTORS")
@click.option("--like", multiple=True, type=PATH, help="Cut words as this tagged file does.")
@click.option("--max-words", metavar="N|all", help="Read no more text than this.")
@click.option("--threads", type=POSITIVE, help="[default: all cores]")
@options.encoding
@options.config
def embed(
    text: tuple[Path, ...],
    output: Path,
    like: tuple[Path, ...],
    max_words: str | None,
    threads: int | None,
    encoding: str,
    config_file: Path | None,
) -> None:
    """Learn from written text what the taggers need.

    TEXT is MediaWiki dumps or plain text, compressed or not, or folders of them.
    """
    from lexadapt.core import archive
    from lexadapt.corpus.reader import read_corpus
    from lexadapt.models.build import build_lexicon
    from lexadapt.written.learned_rules import learn_rules

    options.check_output(output, [*text, *like, config_file])
    config = options.configure(config_file, {}, max_words=max_words)
    usual = config.study_defaults
    rules = learn_rules(read_corpus(like, usual.layout), usual.tokeniser)
    cores = threads or os.cpu_count() or 1
    lexicon = build_lexicon(text, rules, config, encoding, cores, scratch=output.parent)
    archive.save(lexicon.state(), output, "vectors")
    logger.info("wrote %s, with vectors for %s words", output, f"{len(lexicon.space.words):,}")


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="MODEL")
@click.option("--vectors", type=PATH, help="From `embed`, or a word2vec, GloVe or .vec file.")
@click.option("--system", type=click.Choice(list(SYSTEMS)), default=BEST, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**32), metavar="N", default=1, show_default=True)
@options.layout
@options.config
def train(
    corpus: tuple[Path, ...],
    output: Path,
    vectors: Path | None,
    system: str,
    seed: int,
    config_file: Path | None,
    **layout: Any,
) -> None:
    """Train a tagger on tagged files.

    CORPUS is CoNLL-U files or word/tag columns, or folders of them.
    """
    from lexadapt.core.errors import LexadaptError
    from lexadapt.corpus.reader import read_corpus
    from lexadapt.models.build import fit_model
    from lexadapt.vectors.lexicon import open_lexicon

    options.check_output(output, [*corpus, vectors, config_file])
    config = options.configure(config_file, layout)
    if not (sentences := read_corpus(corpus, config.study_defaults.layout)):
        raise LexadaptError(f"{', '.join(map(str, corpus))}: no tagged word to train on")
    lexicon = open_lexicon(vectors) if vectors else None
    fit_model(system, sentences, lexicon, config, seed).save(output)
    logger.info("wrote %s", output)
