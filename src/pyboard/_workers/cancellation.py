"""Ends a task that no one waits for any more. A worker cannot kill the thread that runs it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from pyboard import _core
from pyboard._errors import StoppedError

ResultT = TypeVar("ResultT")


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

    def run(self, task: Callable[..., ResultT], *arguments: Any) -> ResultT:
        """Run a task that ends when this is cancelled, and then raises StoppedError."""
        # It is the task's own, so that its actions go with it.
        own = Cancellation()
        self.add(own.cancel)
        token = current.set(own)
        try:
            if not own.is_cancelled:
                result = task(*arguments)
        finally:
            current.reset(token)
            self._actions.remove(own.cancel)
        if own.is_cancelled:
            # A game whose engines were killed would pass for a forfeit.
            raise StoppedError("the task was cancelled on its worker. Run the same command to resume")
        return result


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
