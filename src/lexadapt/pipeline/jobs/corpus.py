"""From the tagged files to the pool, the dev and test sets, and the partitions."""

import json
import logging
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import sha256, write_text
from lexadapt.corpus.partitions import partition, split
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import count_words, load_sentences, save_sentences
from lexadapt.corpus.settings import Layout

logger = logging.getLogger(__name__)


def read(
    sources: list[list[Path]],
    dev_files: list[Path],
    test_files: list[list[Path]],
    layout: Layout,
    interleave: bool,
    checksums: dict[Path, str],
    pool: Path,
    dev: Path,
    test: Path,
    test_sizes: Path,
) -> None:
    for path, expected in checksums.items():
        if sha256(path) != expected:
            logger.warning("%s is not the pinned release: its checksum differs", path)
    tests = [read_corpus(files, layout) for files in test_files]
    sides = split(
        [read_corpus(files, layout) for files in sources],
        read_corpus(dev_files, layout),
        [sentence for sentences in tests for sentence in sentences],
        interleave,
    )
    if not sides.test:
        raise LexadaptError(f"{test_files[0][0]}: the test set holds no word")
    if not sides.pool:
        raise LexadaptError(f"{sources[0][0]}: no training word lies outside the test dialogs")
    for sentences, path in zip(sides, (pool, dev, test), strict=True):
        save_sentences(sentences, path)
    write_text(test_sizes, json.dumps(list(map(count_words, tests))))


def cut(pool: Path, train: Path, name: str, size: int | None, unit: str, first_file: Path) -> None:
    try:
        sentences = partition(load_sentences(pool), name, size, unit)
    except LexadaptError as error:
        raise LexadaptError(f"{first_file} and the other training files: {error}") from error
    save_sentences(sentences, train)
