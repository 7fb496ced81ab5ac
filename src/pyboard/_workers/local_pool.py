"""Workers on this machine.

On Windows they are threads. There the library's pool takes at most 61 processes, and the core's work needs no
GIL.
"""

from __future__ import annotations

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any

from pyboard._workers import processes
from pyboard._workers.cancellation import Cancellation

Submit = Callable[..., Future[Any]]

_of_this_process = Cancellation()


def _follow(lifeline: Connection) -> None:
    """A worker ends, with its engines, when the coordinator does, however that ends."""

    def watch() -> None:
        wait([lifeline])
        # To end here could leave half a result in the pool's pipe, for which the coordinator would wait.
        _of_this_process.cancel()
        if coordinator := multiprocessing.parent_process():
            coordinator.join()
        processes.kill_all_and_exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A signal to the whole group must leave the worker time to end its engines.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=processes.kill_all_and_exit).start())
    threading.Thread(target=watch, daemon=True).start()


def _run(task: Callable[..., Any], *arguments: Any) -> Any:
    return _of_this_process.run(task, *arguments)


@contextmanager
def _pool(pool: Executor, run: Callable[..., Any], cancel: Callable[[], None]) -> Iterator[Submit]:
    try:
        yield lambda *arguments: pool.submit(run, *arguments)
    finally:
        cancel()
        pool.shutdown(cancel_futures=True)


def thread_pool(count: int) -> AbstractContextManager[Submit]:
    """For work that the core does. Leaving it cancels the tasks that are still running."""
    wanted = Cancellation()
    return _pool(ThreadPoolExecutor(count), wanted.run, wanted.cancel)


def local_pool(count: int) -> AbstractContextManager[Submit]:
    """Leaving it cancels the tasks that are still running."""
    if sys.platform == "win32":
        return thread_pool(count)
    spawn = multiprocessing.get_context("spawn")
    lifeline, held_end = spawn.Pipe(duplex=False)
    return _pool(ProcessPoolExecutor(count, spawn, _follow, (lifeline,)), _run, held_end.close)
