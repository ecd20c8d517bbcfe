"""`starter`, `embed` and `train`."""

import logging
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH, POSITIVE
from lexadapt.io.outputs import check_output
from lexadapt.taggers.registry import BEST, built_in
from lexadapt.text.languages import language_code

logger = logging.getLogger(__name__)

_gpu = click.option("--gpu", is_flag=True, help="Train on a GPU.")

_encoder = click.option(
    "--encoder", metavar="NAME|FOLDER", help="A Hugging Face encoder, to build on as it is."
)


@click.command()
@click.argument("language")
@click.option("-o", "--output", required=True, type=PATH, metavar="MODEL")
@click.option(
    "--data-dir",
    type=PATH,
    metavar="FOLDER",
    help="Take the files that are there, and keep downloads there.  [default: your cache folder]",
)
@click.option("--light", is_flag=True, help="Use no encoder: a faster, less accurate model.")
@_encoder
@_gpu
@options.force
@options.config
def starter(
    language: str,
    output: Path,
    data_dir: Path | None,
    light: bool,
    encoder: str | None,
    gpu: bool,
    force: bool,
    config_file: Path | None,
) -> None:
    """Build a model with every layer from open data.

    LANGUAGE is fr, en, or one that --config adds.
    """
    from lexadapt.api.starter import encoder_choice, starter_model
    from lexadapt.io.archive import check_replaceable

    check_output(output, [config_file])
    check_replaceable(output, "model", force)
    changes: dict[str, Any] = {"accelerator": "gpu"} if gpu else {}
    starter_model(language, data_dir, config_file, changes | encoder_choice(light, encoder)).save(
        output
    )
    logger.info("wrote %s", output)


@click.command()
@click.argument("text", nargs=-1, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="VECTORS")
@click.option("--wikipedia", metavar="CODE", help="Download this language's, such as fr.")
@click.option("--speech", multiple=True, type=PATH, help="Untagged transcripts; repeatable.")
@click.option("--like", multiple=True, type=PATH, help="Cut words as this tagged file does.")
@click.option("--max-words", metavar="N|all", help="Read no more written text than this.")
@click.option("--threads", type=POSITIVE, help="[default: all cores]")
@_gpu
@options.force
@options.transcripts
@options.config
def embed(
    text: tuple[Path, ...],
    output: Path,
    wikipedia: str | None,
    speech: tuple[Path, ...],
    like: tuple[Path, ...],
    max_words: str | None,
    threads: int | None,
    gpu: bool,
    force: bool,
    config_file: Path | None,
    **reading: Any,
) -> None:
    """Learn from untagged text what the taggers need.

    TEXT is MediaWiki dumps or plain text, compressed or not, or folders of them.
    """
    from lexadapt.api.training import save_lexicon
    from lexadapt.transcripts.untagged import Speech

    check_output(output, [config_file])
    config = options.configure(
        config_file, {}, max_words=max_words, accelerator="gpu" if gpu else None
    )
    if not speech and any(
        x not in (None, (), "auto") for k, x in reading.items() if k != "encoding"
    ):
        raise click.UsageError("--format, --tier and the like say how to read --speech")
    save_lexicon(
        text,
        wikipedia,
        Speech(speech, options.reading(**reading)),
        like,
        output,
        config,
        threads,
        force,
    )


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="MODEL")
@click.option(
    "--vectors",
    type=PATH,
    help="From `embed`, or a word2vec, GloVe or .vec file.  [default: learn them from CORPUS]",
)
@_encoder
@click.option(
    "--system",
    default=BEST,
    show_default=True,
    metavar="NAME",
    help=f"{', '.join(built_in())}, or a plug-in.",
)
@click.option(
    "--layers",
    default="",
    metavar="NAMES",
    help="Such as upos,lemma,feats,parse,sentences,disfluency; or all; or a column's heading.",
)
@click.option("--language", metavar="CODE", help="Such as pt. Its dictionary improves the lemmas.")
@click.option("--treebank", multiple=True, type=PATH, help="Tagged written text; repeatable.")
@click.option("--start-from", type=PATH, metavar="MODEL", help="Adapt this earlier model.")
@click.option("--teacher", metavar="NAME", help="A Hugging Face encoder, to tag --untagged.")
@click.option(
    "--untagged",
    multiple=True,
    type=PATH,
    help="Transcripts, for a teacher or for sentences; repeatable.",
)
@click.option("--calibrate", multiple=True, type=PATH, help="Fit the confidence to this file.")
@click.option("--seed", type=click.IntRange(0, 2**32), metavar="N", default=1, show_default=True)
@_gpu
@options.force
@options.layout
@options.within_transcripts
@options.config
def train(
    corpus: tuple[Path, ...],
    output: Path,
    vectors: Path | None,
    encoder: str | None,
    system: str,
    layers: str,
    language: str | None,
    treebank: tuple[Path, ...],
    start_from: Path | None,
    teacher: str | None,
    untagged: tuple[Path, ...],
    calibrate: tuple[Path, ...],
    seed: int,
    gpu: bool,
    force: bool,
    config_file: Path | None,
    **layout: Any,
) -> None:
    """Train a tagger on tagged files.

    CORPUS is CoNLL-U files, workbooks, word/tag columns or corrected ELAN and TextGrid files,
    or folders of them.
    """
    from lexadapt.api.model import open_model
    from lexadapt.api.training import (
        TrainingFiles,
        encoder_changes,
        layer_names,
        teacher_changes,
        trained,
    )
    from lexadapt.io.archive import check_replaceable
    from lexadapt.transcripts.untagged import Speech
    from lexadapt.vectors.lexicon import open_lexicon

    others = [*treebank, *untagged, *calibrate, vectors, start_from, config_file]
    check_output(output, [*corpus, *others])
    check_replaceable(output, "model", force)
    changes = teacher_changes(teacher, untagged) | encoder_changes(encoder)
    within = {name: layout.pop(name) for name in options.WITHIN_TRANSCRIPTS}
    config = options.configure(config_file, layout, accelerator="gpu" if gpu else None, **changes)
    reading = options.reading("auto", config.study_defaults.layout.encoding, **within)
    given = TrainingFiles(
        corpus,
        open_lexicon(vectors) if vectors else None,
        treebank,
        open_model(start_from, config) if start_from else None,
        Speech(untagged, reading),
        calibrate,
        layer_names(layers),
        language_code(language) if language else None,
        bool(teacher),
    )
    trained(system, given, config, seed).save(output)
    logger.info("wrote %s", output)
