"""Ends a task that no one waits for any more. A cluster's worker cannot kill the thread that runs it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

from pyboard import _core


class Cancellation:
    def __init__(self) -> None:
        self.is_cancelled = False
        self._actions: list[Callable[[], None]] = []

    def add(self, action: Callable[[], None]) -> None:
        self._actions.append(action)
        if self.is_cancelled:
            action()

    def cancel(self) -> None:
        self.is_cancelled = True
        for action in list(self._actions):
            action()


current: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


def on_cancel(action: Callable[[], None]) -> None:
    """Have another thread call *action* if this thread's task is cancelled."""
    if cancellation := current.get():
        cancellation.add(action)


def task_control() -> _core.Control:
    """A control for the core's work, which ends with this thread's task."""
    control = _core.Control()
    on_cancel(control.abort)
    return control
