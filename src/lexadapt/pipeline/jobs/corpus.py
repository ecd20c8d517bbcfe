"""From the tagged files to the pool, the dev and test sets, and the training sets."""

import json
from itertools import chain
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.outputs import write_lines, write_text
from lexadapt.corpus.conllu import sentence_lines
from lexadapt.corpus.identity import tell_apart
from lexadapt.corpus.partitions import hold_out, partition, split
from lexadapt.corpus.reader import read_file, read_like, warn_of_unmet
from lexadapt.corpus.selection import draw_sentences
from lexadapt.corpus.sentence import count_words, load_sentences, save_sentences, tag_set
from lexadapt.corpus.settings import Draw, Holdout, Layout
from lexadapt.corpus.tags import warn_of_odd_tags, warn_of_other_tagset

# Each entry's files: the path, a name that tells it from the others, and its bare name.
Side = list[list[tuple[Path, str, str]]]


def read(
    out: Path,
    train: Side,
    dev: Side,
    test: Side,
    layout: Layout,
    interleave: bool,
    holdout: Holdout,
) -> None:
    met: set[str] = set()
    paths = {name: path for path, name, _ in chain(*train, *dev, *test)}
    files = tell_apart(
        {name: list(read_file(path, layout, met)) for name, path in paths.items()}, layout
    )
    warn_of_unmet(layout, met)
    sources, devs, tests = (
        [[sentence for _, name, _ in entry for sentence in files[name]] for entry in side]
        for side in (train, dev, test)
    )
    sources[-1], held_test = hold_out(sources[-1], holdout.test)
    sources[-1], held_dev = hold_out(sources[-1], holdout.dev)
    sides = split(sources, [*chain(*devs), *held_dev], [*chain(*tests), *held_test], interleave)
    if not sides.test:
        raise LexadaptError(f"{test[0][0][0]}: the test set holds no word")
    if not sides.pool:
        raise LexadaptError(f"{train[0][0][0]}: no training word lies outside the test dialogs")
    warn_of_odd_tags(tag_set(sides.pool) | tag_set(sides.test))
    warn_of_other_tagset(tag_set(sides.test), tag_set(sides.pool), "the training files")
    for name, sentences in sides._asdict().items():
        save_sentences(sentences, out / f"{name}.jsonl")
    write_lines(out / "test.conllu", sentence_lines(sides.test))
    write_text(out / "test_sizes.json", json.dumps(list(map(count_words, tests))))


def cut(
    out: Path,
    corpus: Path,
    unit: str,
    size: int | None,
    draw: Draw,
    without_dev: bool,
    name: str,
    first_file: Path,
) -> None:
    pool = load_sentences(corpus / "pool.jsonl")
    try:
        sentences = partition(pool, name, size, unit)
    except LexadaptError as error:
        raise LexadaptError(f"{first_file} and the other training files: {error}") from error
    if without_dev:
        if not (held := {sentence.dialog for sentence in load_sentences(corpus / "dev.jsonl")}):
            raise LexadaptError("no dev dialog lies outside the training and the test files")
        pool, sentences = ([s for s in own if s.dialog not in held] for own in (pool, sentences))
    sentences = draw_sentences(pool, count_words(sentences), draw)
    save_sentences(sentences, out / "train.jsonl")
    write_lines(out / "train.conllu", sentence_lines(sentences))


def treebank(out: Path, files: list[Path], corpus: Path) -> None:
    """The speech's tags say which of its columns to take."""
    tags = tag_set(load_sentences(corpus / "pool.jsonl"))
    save_sentences(
        [s for path in files for s in read_like(path, "utf-8", tags)], out / "train.jsonl"
    )
