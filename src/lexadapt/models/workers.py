"""Tagging large input on several cores. The workers are processes, as threads would queue for
Python's lock behind the reading and the writing."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from lexadapt.core.errors import LexadaptError
from lexadapt.models.bundle import Bundle
from lexadapt.taggers.annotation import Turns, annotate
from lexadapt.taggers.predictor import Tagged

Batch = TypeVar("Batch")

Request = tuple[Turns, Sequence[Collection[int]]]  # the turns, and where sentences may start

_WORDS_BEFORE_WORKERS = 100_000  # fewer are tagged before a worker could start
# One process reads and writes for all, and can feed no more. Each holds a copy of the model.
_MOST_WORKERS = 4

_model: Bundle  # in a worker


class Workers:
    """Gives just what `annotate` would, in the same order."""

    def __init__(self, model: Bundle, with_confidence: bool, cores: int) -> None:
        self._model, self._with_confidence = model, with_confidence
        self._count = min(cores, _MOST_WORKERS) if model.system.tags_in_workers else 1
        self._words = 0
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def tag(
        self,
        batches: Iterable[Batch],
        request_of: Callable[[Batch], Request],
        must_wait: Callable[[], bool],
    ) -> Iterator[tuple[Batch, Tagged]]:
        """Reads a few batches ahead, unless the next one would have to be waited for."""
        started: deque[tuple[Batch, Future[Tagged]]] = deque()
        try:
            for batch in batches:
                started.append((batch, self._start(*request_of(batch))))
                ahead = 2 * self._count if self._pool and not must_wait() else 0
                while len(started) > ahead:
                    oldest, future = started.popleft()
                    yield oldest, future.result()
            yield from ((batch, future.result()) for batch, future in started)
        except BrokenProcessPool as error:
            cause = "a worker was killed, perhaps for lack of memory. Try --threads 1"
            raise LexadaptError(cause) from error

    def _start(self, turns: Turns, may_start: Sequence[Collection[int]]) -> "Future[Tagged]":
        self._words += sum(map(len, turns))
        if not self._pool and self._count > 1 and self._words > _WORDS_BEFORE_WORKERS:
            fresh = multiprocessing.get_context("spawn")  # a fork would copy held locks
            self._pool = ProcessPoolExecutor(self._count, fresh, _set_up, (self._model,))
        if self._pool:
            return self._pool.submit(_tag, turns, self._with_confidence, may_start)
        done: Future[Tagged] = Future()
        done.set_result(annotate(self._model.predictor, turns, self._with_confidence, may_start))
        return done


def _set_up(model: Bundle) -> None:
    global _model
    _model = model
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """A command that is killed outright cannot dismiss its workers."""
    command = multiprocessing.parent_process()
    assert command
    command.join()
    os._exit(1)


def _tag(turns: Turns, with_confidence: bool, may_start: Sequence[Collection[int]]) -> Tagged:
    return annotate(_model.predictor, turns, with_confidence, may_start)
