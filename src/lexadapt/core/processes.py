"""Worker processes that start on any platform, from any script, and end with their parent."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress


def worker_pool(workers: int, set_up: Callable[[], None] | None = None) -> Executor:
    """Python's pool would run a script with no `__main__` guard again, on Windows and macOS."""
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(workers, initializer=_start, initargs=(os.getpid(), set_up))


def _start(parent: int, set_up: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    if set_up:
        set_up()


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot dismiss its workers."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
