"""Talks to one engine, and trusts it in nothing."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from pyboard._arena import processes
from pyboard._errors import InputError
from pyboard._names import MAX_TEXT

_MOST_LINES = 100_000
_FAREWELL_SECONDS = 0.25


class ForfeitError(Exception):
    """The engine loses the game, for this reason."""


@dataclass(frozen=True)
class EngineSpec:
    name: str
    command: tuple[str, ...]
    protocol: str
    options: tuple[tuple[str, str], ...]


class Client:
    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        try:
            self._process = processes.start(spec.command)
        except OSError as error:
            raise InputError(f"cannot start the engine {spec.command[0]!r}: {error.strerror}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(ForfeitError):
            self.ask(["quit"], lambda _: False, _FAREWELL_SECONDS)
        processes.kill(self._process)
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()

    def begin_game(self, seconds: float) -> None:
        protocol = self.spec.protocol
        self.ask([protocol], lambda word: word == f"{protocol}ok", seconds)
        options = [f"setoption name {name} value {value}" for name, value in self.spec.options]
        self.prepare([*options, f"{protocol}newgame"], seconds)

    def prepare(self, commands: list[str], seconds: float) -> None:
        self.ask([*commands, "isready"], lambda word: word == "readyok", seconds)

    def ask(self, commands: list[str], is_answer: Callable[[str], bool], seconds: float) -> list[str]:
        """The words of the first line whose first word is the answer."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        deadline = time.monotonic() + seconds
        # Killing the engine also frees a read or a write that is waiting on it.
        watchdog = threading.Timer(seconds, processes.kill, (self._process,))
        watchdog.daemon = True
        watchdog.start()
        try:
            with suppress(OSError):
                stdin.write("".join(f"{command}\n" for command in commands).encode())
                stdin.flush()
            room = MAX_TEXT
            for _ in range(_MOST_LINES):
                line = stdout.readline(room)
                room -= len(line)
                if room == 0:
                    break
                if not line:
                    late = time.monotonic() >= deadline
                    raise ForfeitError(
                        f"hang: no answer to '{commands[-1]}' in {seconds:.1f} s"
                        if late
                        else "crash: the engine exited"
                    )
                words = line.decode(errors="replace").split()
                if words and is_answer(words[0]):
                    return words
            raise ForfeitError(f"flood: more than {_MOST_LINES:,} lines or 16 MiB without an answer")
        finally:
            watchdog.cancel()
