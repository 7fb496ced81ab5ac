"""Runs tasks on local processes or on a Dask cluster, through one interface."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from pyboard._arena import processes
from pyboard._errors import Error, InputError, missing_extra

ResultT = TypeVar("ResultT")
# It cannot wait on more at once.
_MOST_ON_WINDOWS = 61


def _follow(lifeline: Connection) -> None:
    """A local worker ends, with its engines, when the coordinator does, however that ends."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        processes.kill_all_and_exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A signal to the whole group must leave the worker time to end its engines.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=processes.kill_all_and_exit).start())
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _local(count: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _follow, (reader,))
    try:
        yield pool, lambda: count
    finally:
        writer.close()
        pool.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("cluster") from None
    # It would log each failure with a traceback, which the error below says in a line.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client.get_executor(pure=False), lambda: max(1, int(sum(client.nthreads().values())))
    except Error:
        raise
    except Exception as error:
        cause = (str(error).strip().splitlines() or [""])[-1][:200]
        raise Error(
            f"the Dask cluster at {address} failed: {type(error).__name__}: {cause}. Its scheduler and "
            "workers must be running, and need this version of pyboard. Run the same command to resume"
        ) from None
    finally:
        with suppress(Exception):
            client.close(timeout=5)


@dataclass(frozen=True)
class Workers:
    concurrency: int = 1
    scheduler: str | None = None

    def run(
        self, function: Callable[..., ResultT], tasks: Iterable[tuple[str, tuple[Any, ...]]]
    ) -> Generator[tuple[str, ResultT]]:
        """Each task's name and `function(*arguments)`, as they finish. Closing this ends the rest."""
        waiting = iter(tasks)
        running: dict[Future[ResultT], str] = {}
        with _cluster(self.scheduler) if self.scheduler else _local(self.concurrency) as (executor, slots):
            while True:
                # Enough to keep every worker busy, without holding a million tasks.
                for name, arguments in islice(waiting, max(0, 4 * slots() - len(running))):
                    running[executor.submit(function, *arguments)] = name
                if not running:
                    return
                for future in wait(running, timeout=5, return_when=FIRST_COMPLETED).done:
                    try:
                        yield running.pop(future), future.result()
                    except BrokenExecutor:
                        raise Error("a worker process died. Run the same command again to resume") from None


def default_concurrency() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
