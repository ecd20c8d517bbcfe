"""Dumps and plain text to one tokenised sentence a line, in flat memory on several cores."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import lru_cache
from itertools import filterfalse
from pathlib import Path

import regex

from lexadapt.core.errors import LexadaptError
from lexadapt.core.machine import allotted_cores
from lexadapt.core.processes import worker_pool
from lexadapt.core.progress import progress
from lexadapt.io.outputs import atomic
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.tokeniser.tokeniser import Tokeniser
from lexadapt.written.sources import Passage
from lexadapt.written.wikitext import prose

logger = logging.getLogger(__name__)

_BATCH_CHARACTERS = 500_000
_WORD_CHARACTER = regex.compile(r"\w")


def tokenise_passages(
    passages: Iterable[Passage],
    output: Path,
    rules: TokeniserRules,
    max_words: int | None,
    threads: int,
) -> int:
    """Write up to `max_words` words, to the end of the sentence; punctuation does not count."""
    batches = _batches(passages)
    total = 0
    with (
        atomic(output) as partial,
        partial.open("w", encoding="utf-8", newline="\n") as stream,
        progress("tokenising", "words") as bar,
    ):
        for text, words in _in_order(batches, rules, min(threads, allotted_cores())):
            if max_words and total + words >= max_words:
                text, words = _head(text, max_words - total)
            stream.write(text)
            total += words
            bar.update(words)
            if max_words and total >= max_words:
                logger.info("stopped at max_words = %s", f"{max_words:,}")
                break
        if not total:
            raise LexadaptError("there are no words of written text, only markup or punctuation")
    logger.info("%s words of written text", f"{total:,}")
    return total


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += len(passage[0])
    yield batch


def _in_order(
    batches: Iterable[list[Passage]], rules: TokeniserRules, workers: int
) -> Iterator[tuple[str, int]]:
    rules_json = rules.model_dump_json(exclude={"classifier"})
    if workers == 1:
        yield from (_tokenise(batch, rules_json) for batch in batches)
        return
    # Executor.map would read all the input ahead.
    with worker_pool(workers) as pool:
        pending: deque[Future[tuple[str, int]]] = deque()
        for batch in batches:
            pending.append(pool.submit(_tokenise, batch, rules_json))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@lru_cache(maxsize=1)
def _tokeniser(rules_json: str) -> Tokeniser:
    return Tokeniser(TokeniserRules.model_validate_json(rules_json))


def _tokenise(batch: list[Passage], rules_json: str) -> tuple[str, int]:
    text = "".join([prose(text) + "\n" if is_markup else text for text, is_markup in batch])
    lines, total = [], 0
    for sentence in _tokeniser(rules_json).sentences(text):
        line = " ".join(sentence)
        if words := _count(line):
            lines.append(line + "\n")
            total += words
    return "".join(lines), total


def _count(line: str) -> int:
    tokens = line.split()
    return len(tokens) - sum(map(_is_mark, filterfalse(str.isalpha, tokens)))


@lru_cache(maxsize=1 << 16)
def _is_mark(token: str) -> bool:
    return not _WORD_CHARACTER.search(token)


def _head(text: str, words: int) -> tuple[str, int]:
    lines, total = [], 0
    for line in text.split("\n")[:-1]:
        if total >= words:
            break
        lines.append(line + "\n")
        total += _count(line)
    return "".join(lines), total
