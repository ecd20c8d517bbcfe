"""Dumps and plain text to one tokenised sentence a line, in flat memory on several cores."""

import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import regex

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import (
    LONGEST_LINE,
    atomic,
    expand,
    open_bytes,
    read_pieces,
    uncompressed_name,
)
from lexadapt.core.progress import progress
from lexadapt.written import dumps, extracted
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.tokeniser import Tokeniser

logger = logging.getLogger(__name__)

_BATCH_CHARACTERS = 500_000
_WORD = regex.compile(r"\w\S*")
_UNFINISHED_WORD = regex.compile(r"(?r)\S{0,200}\Z")


class Batch(NamedTuple):
    texts: list[str]
    is_markup: bool


def tokenise_files(
    sources: Sequence[Path],
    output: Path,
    rules: TokeniserRules,
    max_words: int | None,
    encoding: str,
    threads: int,
) -> int:
    """Write up to `max_words` words, to the end of the sentence; punctuation does not count."""
    batches = (batch for path in expand(sources) for batch in _read(path, encoding))
    total = 0
    with (
        atomic(output) as partial,
        partial.open("w", encoding="utf-8", newline="\n") as stream,
        progress("tokenising", "words") as bar,
    ):
        for text, words in _in_order(batches, rules, min(threads, os.cpu_count() or 1)):
            if max_words and total + words >= max_words:
                text, words = _head(text, max_words - total)
            stream.write(text)
            total += words
            bar.update(words)
            if max_words and total >= max_words:
                logger.info("stopped at max_words = %s", f"{max_words:,}")
                break
        if not total:
            raise LexadaptError(f"{', '.join(map(str, sources))}: no words of written text")
    logger.info("%s words of written text", f"{total:,}")
    return total


def _read(path: Path, encoding: str) -> Iterator[Batch]:
    if _is_dump(path):
        with open_bytes(path) as stream:
            yield from _batches(dumps.articles(stream, str(path)), is_markup=True)
    else:
        lines = extracted.prose(_whole_words(read_pieces(path, encoding)))
        yield from _batches(lines, is_markup=False)


def _is_dump(path: Path) -> bool:
    if uncompressed_name(path).suffix.lower() == ".xml":
        return True
    if not path.is_file():  # a pipe can be read only once
        return False
    # Parts of a dump end in their page range, as in `.xml-p1p306134.bz2`.
    with open_bytes(path) as stream:
        return b"<mediawiki" in stream.read(200)


def _whole_words(pieces: Iterable[str]) -> Iterator[str]:
    """Move the word that the end of a piece cuts in two to the next piece."""
    rest = ""
    for piece in pieces:
        text, rest = rest + piece, ""
        if len(piece) == LONGEST_LINE and (unfinished := _UNFINISHED_WORD.search(text)):
            text, rest = text[: unfinished.start()], unfinished[0]
        yield text
    yield rest


def _batches(texts: Iterable[str], is_markup: bool) -> Iterator[Batch]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if size >= _BATCH_CHARACTERS:
            yield Batch(batch, is_markup)
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    yield Batch(batch, is_markup)


def _in_order(
    batches: Iterable[Batch], rules: TokeniserRules, workers: int
) -> Iterator[tuple[str, int]]:
    rules_json = rules.model_dump_json()
    if workers == 1:
        yield from (_tokenise(batch, rules_json) for batch in batches)
        return
    # Executor.map would read all the input ahead.
    with ProcessPoolExecutor(workers) as pool:
        pending: deque[Future[tuple[str, int]]] = deque()
        for batch in batches:
            pending.append(pool.submit(_tokenise, batch, rules_json))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@lru_cache(maxsize=1)
def _tokeniser(rules_json: str) -> Tokeniser:
    return Tokeniser(TokeniserRules.model_validate_json(rules_json))


def _tokenise(batch: Batch, rules_json: str) -> tuple[str, int]:
    text = "\n".join(map(dumps.prose, batch.texts)) if batch.is_markup else "".join(batch.texts)
    lines, total = [], 0
    for sentence in _tokeniser(rules_json).sentences(text):
        line = " ".join(sentence)
        if words := _count(line):
            lines.append(line + "\n")
            total += words
    return "".join(lines), total


def _count(line: str) -> int:
    return len(_WORD.findall(line))


def _head(text: str, words: int) -> tuple[str, int]:
    lines, total = [], 0
    for line in text.split("\n")[:-1]:
        if total >= words:
            break
        lines.append(line + "\n")
        total += _count(line)
    return "".join(lines), total
