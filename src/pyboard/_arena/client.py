"""Talks to one engine, and trusts it in nothing."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from pyboard import _core
from pyboard._arena import processes
from pyboard._arena.engine_options import listed_name, refuse_if_rejected
from pyboard._errors import InputError
from pyboard._names import MAX_TEXT

_MOST_LINES = 100_000
_FAREWELL_SECONDS = 0.25
# Windows cannot wait for much longer.
_LONGEST_WAIT = 4e6
START_SECONDS = 10.0
PROTOCOLS = {"chess5d": ("5duci", "ugi"), "gype": ("ugi",), "chess": ("uci", "ugi")}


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
            self.ask(["quit"], (), _FAREWELL_SECONDS)
        processes.kill(self._process)
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()

    def begin_game(self, seconds: float) -> None:
        """Raises InputError for an option that the engine does not take."""
        protocol = self.spec.protocol
        greeting = self.ask([protocol], (f"{protocol}ok",), seconds)
        for name, value in self.spec.options:
            spelled = name if name == "Game" else listed_name(self.spec.name, greeting, protocol, name, value)
            replies = self.prepare([f"setoption name {spelled} value {value}"], seconds)
            if name != "Game":
                refuse_if_rejected(self.spec.name, replies, name, value)
        self.prepare([f"{protocol}newgame"], seconds)

    def set_position(self, game: _core.Game, seconds: float) -> None:
        position = game.position()
        if self.spec.protocol == "ugi" and game.name() == "chess5d" and game.history():
            turns = ",".join(game.history()).replace(",submit,", " ").removesuffix(",submit")
            position = f"{game.start()} moves {turns}"
        self.prepare([f"position {position}"], seconds)

    def prepare(self, commands: list[str], seconds: float) -> list[list[str]]:
        return self.ask([*commands, "isready"], ("readyok",), seconds)

    def _send(self, commands: Sequence[str]) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):
            self._process.stdin.write("".join(f"{command}\n" for command in commands).encode())
            self._process.stdin.flush()

    def ask(
        self,
        commands: list[str],
        answers: Collection[str],
        seconds: float,
        reminders: Sequence[tuple[float, list[str]]] = (),
        most_lines: int = _MOST_LINES,
    ) -> list[list[str]]:
        """The words of each line, up to one that starts with one of *answers*.

        *reminders* are more commands, each sent after so many seconds without an answer.
        """
        stdout = self._process.stdout
        assert stdout is not None
        deadline = time.monotonic() + seconds
        # Killing the engine also frees a read or a write that is waiting on it.
        timers = [threading.Timer(min(seconds, _LONGEST_WAIT), processes.kill, (self._process,))]
        timers += (threading.Timer(after, self._send, (more,)) for after, more in reminders)
        timers[0].daemon = True
        timers[0].start()
        try:
            self._send(commands)
            for timer in timers[1:]:
                timer.daemon = True
                timer.start()
            lines = []
            room = MAX_TEXT * max(1, most_lines // _MOST_LINES)
            for _ in range(most_lines):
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
                if words := line.decode(errors="replace").split():
                    lines.append(words)
                    if words[0] in answers:
                        return lines
            raise ForfeitError(f"flood: more than {_MOST_LINES:,} lines or 16 MiB without an answer")
        finally:
            for timer in timers:
                timer.cancel()
