"""Child processes that are never left behind."""

from __future__ import annotations

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

Process = subprocess.Popen[bytes]

_running: set[Process] = set()
_lock = threading.RLock()


def start(command: Sequence[str]) -> Process:
    """In a group of its own, so that its own children end with it."""
    with _lock:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        _running.add(process)
        return process


def kill(process: Process) -> None:
    with _lock, suppress(OSError):
        if process in _running:
            _running.remove(process)
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)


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
