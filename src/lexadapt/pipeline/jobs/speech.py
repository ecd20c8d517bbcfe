"""From the tagged files to the pool, the dev and test sets, and the training sets."""

import json
import logging
from itertools import chain, islice
from pathlib import Path

from pydantic import BaseModel

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.conllu import sentence_lines
from lexadapt.corpus.identity import tell_apart
from lexadapt.corpus.punctuation import tags_of_marks, without_marks
from lexadapt.corpus.reader import read_file, read_like, warn_of_unmet
from lexadapt.corpus.selection import draw_sentences
from lexadapt.corpus.sentence import count_words, load_sentences, save_sentences, tag_set
from lexadapt.corpus.settings import Draw, Holdout, Layout
from lexadapt.corpus.tags import refuse_other_tagset, warn_of_odd_tags
from lexadapt.io.folders import from_each
from lexadapt.io.outputs import write_lines, write_text
from lexadapt.paper.partitions import hold_out, partition, split
from lexadapt.pipeline.jobs.passed_on import EVERY_SEED, save_training_sets

logger = logging.getLogger(__name__)


class Partition(BaseModel):
    unit: str
    amount: int | None  # None takes the whole pool
    without_dev: bool


def read_corpus(
    files: list[Path],
    names: list[str],
    files_per_entry: dict[str, list[int]],
    layout: Layout,
    keep_punctuation: bool,
    interleave: bool,
    holdout: Holdout,
    pool: Path,
    dev: Path,
    test: Path,
    test_sizes: Path,
    conllu: Path,
) -> None:
    """`files` are those of the study's train, dev and test entries, in that order."""
    met: set[str] = set()
    paths = dict(zip(names, files, strict=True))
    read = from_each(paths.values(), lambda path: [list(read_file(path, layout, met))])
    by_name = tell_apart(dict(zip(paths, list(read), strict=True)), layout)
    warn_of_unmet(layout, met)
    if not keep_punctuation:
        marks = tags_of_marks(chain(*by_name.values()))
        logger.info("left out as punctuation: %s", " ".join(sorted(marks)) or "no further tag")
        by_name = {name: without_marks(sentences, marks) for name, sentences in by_name.items()}
    by_file = (by_name[name] for name in names)
    sources, devs, tests = (
        [list(chain(*islice(by_file, count))) for count in files_per_entry[side]]
        for side in ("train", "dev", "test")
    )
    sources[-1], held_test = hold_out(sources[-1], holdout.test)
    sources[-1], held_dev = hold_out(sources[-1], holdout.dev)
    sides = split(sources, [*chain(*devs), *held_dev], [*chain(*tests), *held_test], interleave)
    if not sides.test:
        raise LexadaptError(f"{files[-1]}: the test set holds no word")
    if not sides.pool:
        raise LexadaptError(f"{files[0]}: no training word lies outside the test dialogs")
    warn_of_odd_tags(tag_set(sides.pool) | tag_set(sides.test))
    option = "the study's `layout: tag_column`"
    refuse_other_tagset(tag_set(sides.test), tag_set(sides.pool), "the training files", option)
    for sentences, path in zip(sides, (pool, dev, test), strict=True):
        save_sentences(sentences, path)
    write_lines(conllu, sentence_lines(sides.test))
    write_text(test_sizes, json.dumps(list(map(count_words, tests))))


def split_corpus(
    pool: Path,
    dev: Path,
    size: str,
    cut: Partition,
    draw: Draw,
    seeds: list[int],
    first_entry: str,
    train: Path,
    conllu: Path,
) -> None:
    """Cuts a training set from the pool. With `seeds`, each seed gets another draw."""
    candidates = load_sentences(pool)
    try:
        first = partition(candidates, size, cut.amount, cut.unit)
    except LexadaptError as error:
        raise LexadaptError(f"{first_entry} and the other training files: {error}") from error
    if cut.without_dev:
        if not (held := {sentence.dialog for sentence in load_sentences(dev)}):
            raise LexadaptError("no dev dialog lies outside the training and the test files")
        candidates = [sentence for sentence in candidates if sentence.dialog not in held]
        first = [sentence for sentence in first if sentence.dialog not in held]
    draws = {seed: draw.model_copy(update={"seed": seed}) for seed in seeds} or {EVERY_SEED: draw}
    words = count_words(first)
    by_seed = {seed: draw_sentences(candidates, words, how) for seed, how in draws.items()}
    save_training_sets(by_seed, train)
    write_lines(conllu, sentence_lines(next(iter(by_seed.values()))))


def read_treebank(files: list[Path], pool: Path, treebank: Path) -> None:
    """The speech's tags say which of its columns to take."""
    tags = tag_set(load_sentences(pool))
    sentences = [sentence for path in files for sentence in read_like(path, "utf-8", tags)]
    save_training_sets({EVERY_SEED: sentences}, treebank)
