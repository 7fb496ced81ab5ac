"""Child processes that are never left behind."""

from __future__ import annotations

import atexit
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from pyboard._errors import InputError, quoted

Process = subprocess.Popen[bytes]

# Each with what ends it and its own children.
_running: dict[Process, Callable[[], None]] = {}
_lock = threading.RLock()


def split_command(text: str) -> tuple[str, ...]:
    """As a shell would. On Windows a backslash and an apostrophe are plain characters."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape, words.quotes = "", '"'
    try:
        return tuple(words)
    except ValueError as error:
        raise InputError(f"the command {quoted(text)} cannot be read: {str(error).lower()}") from None


def start(command: Sequence[str]) -> Process:
    """In a group of its own, so that its own children end with it."""
    pipe = subprocess.PIPE
    with _lock:
        if sys.platform == "win32":
            from pyboard._workers.windows_jobs import CREATION_FLAGS, Job

            process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=CREATION_FLAGS
            )
            _running[process] = Job(process.pid).end
        else:
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
            _running[process] = partial(os.killpg, process.pid, signal.SIGKILL)
        return process


def kill(process: Process) -> None:
    with _lock, suppress(OSError):
        if end := _running.pop(process, None):
            end()
            process.kill()


@atexit.register
def _kill_all() -> None:
    with _lock:
        for process in list(_running):
            kill(process)
            process.wait()


def kill_all_and_exit() -> None:
    with _lock:
        _kill_all()
        os._exit(0)
