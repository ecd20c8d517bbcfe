"""Tagging large input on several cores. The workers are processes, as threads would queue for
Python's lock behind the reading and the writing."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Self, TypeVar

from lexadapt.core.errors import LexadaptError
from lexadapt.core.processes import worker_pool
from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.layers.annotation import annotate
from lexadapt.models.bundle import Bundle

Batch = TypeVar("Batch")

# Fewer are tagged before a worker could start: by a light model, and by a pretrained encoder.
_WORDS_BEFORE_WORKERS, _ENCODED_BEFORE_WORKERS = 100_000, 15_000
# One process reads and writes for all, and can feed no more. Each holds a copy of the model.
_MOST_WORKERS = 4

_model: Bundle  # in a worker


class Workers:
    """Gives just what `annotate` would, in the same order."""

    def __init__(self, model: Bundle, with_confidence: bool, cores: int) -> None:
        self._model, self._with_confidence = model, with_confidence
        self._count = min(cores, _MOST_WORKERS) if model.system.tags_in_workers else 1
        self._words = 0
        self._enough = (
            _ENCODED_BEFORE_WORKERS if model.lexicon.pretrained else _WORDS_BEFORE_WORKERS
        )
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown()

    def tag(
        self,
        batches: Iterable[Batch],
        turns_of: Callable[[Batch], list[Sentence]],
        must_wait: Callable[[], bool],
    ) -> Iterator[tuple[Batch, list[Sentence]]]:
        """Reads a few batches ahead, unless the next one would have to be waited for."""
        started: deque[tuple[Batch, Future[list[Sentence]]]] = deque()
        try:
            for batch in batches:
                started.append((batch, self._start(turns_of(batch))))
                ahead = 2 * self._count if self._pool and not must_wait() else 0
                while len(started) > ahead:
                    oldest, future = started.popleft()
                    yield oldest, future.result()
            yield from ((batch, future.result()) for batch, future in started)
        except BrokenProcessPool as error:
            cause = "a worker was killed, perhaps for lack of memory. Try --threads 1"
            raise LexadaptError(cause) from error

    def _start(self, turns: list[Sentence]) -> "Future[list[Sentence]]":
        self._words += count_words(turns)
        if not self._pool and self._count > 1 and self._words > self._enough:
            self._pool = worker_pool(self._count, partial(_set_up, self._model))
        if self._pool:
            return self._pool.submit(_tag, turns, self._with_confidence)
        done: Future[list[Sentence]] = Future()
        done.set_result(annotate(self._model.predictor, turns, self._with_confidence))
        return done


def _set_up(model: Bundle) -> None:
    global _model
    _model = model


def _tag(turns: list[Sentence], with_confidence: bool) -> list[Sentence]:
    return annotate(_model.predictor, turns, with_confidence)
