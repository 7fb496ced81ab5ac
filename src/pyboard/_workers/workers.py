"""Runs tasks on local processes or on a Dask cluster, through one interface."""

from __future__ import annotations

import logging
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from pyboard._errors import Error, InputError, missing_extra
from pyboard._workers import cancellation
from pyboard._workers.local_pool import Submit, local_pool

ResultT = TypeVar("ResultT")


@contextmanager
def _local(count: int) -> Iterator[tuple[Submit, Callable[[], int]]]:
    with local_pool(count) as submit:
        yield submit, lambda: count


def _while_wanted(function: Callable[..., ResultT], *arguments: Any) -> ResultT:
    """Runs on a Dask worker, which only marks a running task when its client cancels it or goes away."""
    from distributed import get_worker

    worker, ended, own = get_worker(), threading.Event(), cancellation.Cancellation()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not ended.wait(0.2):
            if task.state == "cancelled":
                return own.cancel()

    threading.Thread(target=watch, daemon=True).start()
    try:
        return own.run(function, *arguments)
    finally:
        ended.set()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Submit, Callable[[], int]]]:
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
    had_workers = True

    def slots() -> int:
        nonlocal had_workers
        count = int(sum(client.nthreads().values()))
        if had_workers and not count:
            print(f"pyboard: the Dask cluster at {address} has no worker: waiting for one", file=sys.stderr)
        had_workers = count > 0
        return max(1, count)

    try:
        yield partial(client.get_executor(pure=False).submit, _while_wanted), slots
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
        try:
            with _cluster(self.scheduler) if self.scheduler else _local(self.concurrency) as (submit, slots):
                while True:
                    # Enough to keep every worker busy, without holding a million tasks.
                    for name, arguments in islice(waiting, max(0, 4 * slots() - len(running))):
                        running[submit(function, *arguments)] = name
                    if not running:
                        return
                    for future in wait(running, timeout=5, return_when=FIRST_COMPLETED).done:
                        yield running.pop(future), future.result()
        except BrokenExecutor:
            raise Error("a worker process died. Run the same command again to resume") from None


def default_concurrency() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
