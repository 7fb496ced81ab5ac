"""The main thread reads stdin, always. A second thread carries out the commands, in order."""

from __future__ import annotations

import codecs
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any, BinaryIO

from pyboard._names import MAX_TEXT
from pyboard._protocol.chooser import Chooser
from pyboard._protocol.dialects import DIALECTS
from pyboard._protocol.session import Command, Session

# After `quit`, a count or a query that a script asked for just before has this long to finish.
_GRACE_SECONDS = 1.0
_OVERLONG = "overlong line"
_INTERRUPTS = ("stop", "ponderhit", "quit")


def _read_commands(source: BinaryIO) -> Iterator[list[str]]:
    while line := source.readline(MAX_TEXT + 3):
        if len(line.rstrip(b"\r\n")) > MAX_TEXT:
            name = b"".join(line[:80].split()[:1]).decode(errors="replace")
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_TEXT)
            yield [_OVERLONG, name]
        elif words := line.removeprefix(codecs.BOM_UTF8).decode(errors="replace").split():
            yield words


class CommandLoop:
    def __init__(self, output: BinaryIO, chooser: Chooser | None = None) -> None:
        self._output = output
        self._output_lock = threading.Lock()
        self._session = Session(self._say, chooser)
        # The first command is the one that is running. `_changed` guards this and `_closing`.
        self._queue: deque[Command] = deque()
        self._changed = threading.Condition()
        self._closing = False
        self._quitting = False
        # The session may not have reached the last one yet.
        self._handshake = ""

    def run(self, source: BinaryIO) -> None:
        worker = threading.Thread(target=self._work)
        worker.start()
        try:
            for words in _read_commands(source):
                self._receive(words)
                if self._quitting:
                    break
            self._close()
            while worker.is_alive():
                self._wait_for_progress(worker)
            if self._quitting and self._session.dialect.farewell:
                self._say(self._session.dialect.farewell)
        finally:
            with self._changed:
                while len(self._queue) > 1:
                    self._queue.pop()
                self._abort_running()
            self._close()
            worker.join()

    def _say(self, text: str) -> None:
        with self._output_lock:
            try:
                self._output.write(text.encode(errors="replace") + b"\n")
                self._output.flush()
            except OSError as error:
                # No one is listening, and the other thread may be waiting on stdin for ever.
                os._exit(0 if isinstance(error, BrokenPipeError) else 1)

    def _receive(self, words: list[str]) -> None:
        if words[0] in DIALECTS:
            self._handshake = words[0]
        elif self._handshake == "uci":
            # UCI skips unknown words before a command.
            known = (
                i
                for i, word in enumerate(words)
                if word in (*_INTERRUPTS, _OVERLONG) or self._session.knows(word)
            )
            words = words[next(known, 0) :]
        with self._changed:
            if words[0] == "quit":
                self._quitting = True
            elif words[0] == "stop":
                for command in self._queue:
                    command.stop()
            elif words[0] == "ponderhit":
                for command in self._queue:
                    command.ponderhit()
            elif words[0] == _OVERLONG or self._session.knows(words[0]):
                self._queue.append(Command(words))
                if words[0] == "isready":
                    self._answer_pings()
                self._changed.notify_all()

    def _answer_pings(self) -> None:
        """In UCI and UGI, `isready` does not wait for a search."""
        if self._queue[0].is_search and not self._queue[0].stopped and self._session.dialect.follows_uci:
            for ping in [command for command in self._queue if command.name == "isready"]:
                self._queue.remove(ping)
                self._say("readyok")

    def _close(self) -> None:
        with self._changed:
            self._closing = True
            for command in self._queue:
                if command.is_search and (self._quitting or not command.may_answer.is_set()):
                    command.stop()
            self._changed.notify_all()

    def _abort_running(self) -> None:
        if self._queue:
            self._queue[0].control.abort()
            self._queue[0].stop()

    def _wait_for_progress(self, worker: threading.Thread) -> None:
        waiting = len(self._queue)
        worker.join(_GRACE_SECONDS)
        with self._changed:
            if self._quitting and len(self._queue) == waiting:
                self._abort_running()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._closing)
                if not self._queue:
                    return
                command = self._queue[0]
                if command.is_search:
                    self._answer_pings()
            if command.name == _OVERLONG:
                self._session.refuse_line(command.arguments[0])
            else:
                self._session.run(command)
            with self._changed:
                self._queue.popleft()


def serve() -> None:
    CommandLoop(sys.stdout.buffer).run(sys.stdin.buffer)


def run_engine(choose: Callable[[Any], object], *, name: str | None = None) -> None:
    """Be an engine on stdin and stdout, in every dialect, that plays `choose(board)` at each `go`.

    *choose* returns a whole turn, as `board.push_turn` takes it. What it prints goes to stderr.
    """
    if sys.platform == "win32":
        # There, loading NumPy can hang while another thread waits on stdin, and *choose* may well load it.
        import numpy  # noqa: F401

    loop = CommandLoop(sys.stdout.buffer, Chooser(choose, name))
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        loop.run(sys.stdin.buffer)
