"""An engine that stays warm between searches, and can search in the background."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, Self, Unpack

from pyboard import _core, _names
from pyboard._board import BaseBoard, SearchResult, TurnT
from pyboard._errors import Error, InputError
from pyboard._limits import SearchLimits, for_core
from pyboard._networks import open_network


class SearchJob(Generic[TurnT]):
    """A search in the background, from `Engine.start`."""

    _board: BaseBoard[Any, TurnT]
    _search: _core.BackgroundSearch

    @property
    def latest(self) -> SearchResult[TurnT] | None:
        """The newest result, or None before the first."""
        report = self._search.latest(self._board._game)
        return None if report is None else self._board._result(report)

    @property
    def done(self) -> bool:
        """Whether the search has ended, so that `wait` returns at once."""
        return self._search.done()

    def stop(self) -> SearchResult[TurnT]:
        """End the search now, and return its result."""
        self._search.stop()
        return self.wait()

    def wait(self, *, timeout: float | None = None) -> SearchResult[TurnT]:
        """Return the result once a limit is reached.

        Raises StoppedError after *timeout* seconds, and the search then goes on.
        """
        return self._board._result(self._search.wait(self._board._game, _names.control_with(timeout)))


class Engine:
    """Keeps its table, histories and threads from one search to the next, for any game.

    It runs one search at a time: `search`, `start`, `clear` and `close` first stop the one in the background.
    *eval_file* is a network in place of its game's built-in one.
    """

    def __init__(
        self, *, threads: int = 1, hash_mb: int = 16, eval_file: str | os.PathLike[str] | None = None
    ) -> None:
        self._core: _core.Engine | None = _core.Engine(threads, hash_mb)
        self._core.use(open_network(eval_file))
        self._job: SearchJob[Any] | None = None

    def search(
        self,
        board: BaseBoard[Any, TurnT],
        *,
        on_depth: Callable[[SearchResult[TurnT]], object] | None = None,
        **limits: Unpack[SearchLimits],
    ) -> SearchResult[TurnT]:
        """As `board.search`, but for *threads* and *hash_mb*, which are the engine's."""
        return board._search(self._idle(), limits, on_depth)

    def start(self, board: BaseBoard[Any, TurnT], **limits: Unpack[SearchLimits]) -> SearchJob[TurnT]:
        """Search a copy of *board* in the background. With no limit, that goes on until it is stopped."""
        options = for_core(limits)
        job = SearchJob[TurnT]()
        job._board, job._search = board.copy(), _core.BackgroundSearch(self._idle(), board._game, options)
        self._job = job
        return job

    def clear(self) -> None:
        """Forget what earlier searches have learned."""
        self._idle().clear()

    def close(self) -> None:
        """Give back the memory and the threads. A search after this raises InputError."""
        self._stop_job()
        self._core = None

    def _idle(self) -> _core.Engine:
        self._stop_job()
        if self._core is None:
            raise InputError("the engine is closed")
        return self._core

    def _stop_job(self) -> None:
        if job := self._job:
            # Its error is for whoever holds the job.
            with suppress(Error):
                job.stop()
            self._job = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
