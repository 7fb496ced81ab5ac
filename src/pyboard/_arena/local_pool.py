"""Worker processes on this machine.

The standard library's pool takes at most 61 on Windows, and under Wine 8 it waits for ever on its own pipe.
"""

from __future__ import annotations

import multiprocessing
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from pyboard._arena import processes

_SPAWN = multiprocessing.get_context("spawn")


def _follow(lifeline: Connection) -> None:
    """A worker ends, with its engines, when the coordinator does, however that ends."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        processes.kill_all_and_exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A signal to the whole group must leave the worker time to end its engines.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=processes.kill_all_and_exit).start())
    threading.Thread(target=watch, daemon=True).start()


def _outcome(task: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return task(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _work(lifeline: Connection, tasks: Connection) -> None:
    _follow(lifeline)
    with suppress(EOFError, OSError):
        while True:
            tasks.send(_outcome(*tasks.recv()))
    processes.kill_all_and_exit()


class LocalPool:
    """Each of its threads hands tasks to a process of its own."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._lifeline, self._held_end = _SPAWN.Pipe(duplex=False)
        self._workers: list[BaseProcess] = []
        self._starting = threading.Lock()
        self._mine = threading.local()

    def submit(self, task: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        return self._threads.submit(self._hand_over, task, arguments)

    def close(self) -> None:
        """Ends the tasks that are still running."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._held_end.close()
        self._threads.shutdown()
        for worker in self._workers:
            worker.join()

    def _hand_over(self, task: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if not hasattr(self._mine, "pipe"):
            self._mine.pipe, theirs = _SPAWN.Pipe()
            with self._starting, theirs:
                worker = _SPAWN.Process(target=_work, args=(self._lifeline, theirs))
                worker.start()
                self._workers.append(worker)
        try:
            self._mine.pipe.send((task, arguments))
            result, error = self._mine.pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor from None
        if error is not None:
            raise error
        return result
