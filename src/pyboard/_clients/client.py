"""Talks to one engine, and trusts it in nothing."""

from __future__ import annotations

import re
import threading
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Self

from pyboard import _core
from pyboard._clients.engine_options import listed_name, refuse_if_rejected
from pyboard._clients.transcript import Transcript
from pyboard._errors import Error, InputError
from pyboard._names import MAX_TEXT, NULL_MOVE
from pyboard._workers import processes
from pyboard._workers.cancellation import on_cancel

_MOST_LINES = 100_000
_FAREWELL_SECONDS = 0.25
# Windows cannot wait for much longer.
_LONGEST_WAIT = 4e6
_LAST_WORDS = 8
_LONGEST_LAST_WORD = 400
START_SECONDS = 10.0
INNER = "self"
ANSWERS = ("bestmove", "nobestmove")
PROTOCOLS = {"chess5d": ("5duci", "ugi"), "gype": ("ugi",), "chess": ("uci", "ugi")}


class ForfeitError(Exception):
    """The engine loses the game, for this reason."""


@dataclass(frozen=True)
class EngineSpec:
    name: str
    command: tuple[str, ...]
    protocol: str
    options: tuple[tuple[str, str], ...]

    @property
    def is_inner(self) -> bool:
        """Whether it is the engine of this process, which needs no protocol."""
        return self.command == (INNER,)


def _start_for_others(game: _core.Game) -> str:
    """Other engines read the blocks of an even game as a file numbers them, with -0 and +0."""
    start = game.start()
    first = _core.open_game(game.name(), start)
    return start.replace(first.fen(), first.file_fen())


class Client:
    def __init__(self, spec: EngineSpec, transcript: Transcript | None = None) -> None:
        self.spec = spec
        try:
            self._process = processes.start(spec.command)
        except OSError as error:
            raise InputError(f"cannot start the engine {spec.command[0]!r}: {error.strerror}") from None
        self.join_task(transcript or Transcript())
        self._last_words: deque[str] = deque(maxlen=_LAST_WORDS)
        self._listener = threading.Thread(target=self._read_stderr, daemon=True)
        self._listener.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(ForfeitError):
            self.ask(["quit"], (), _FAREWELL_SECONDS)
        self._end()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()

    def join_task(self, transcript: Transcript) -> None:
        """From now on it belongs to this thread's task, and ends if that is cancelled."""
        self._note = partial(transcript.add, self.spec.name)
        on_cancel(partial(processes.kill, self._process))

    def _read_stderr(self) -> None:
        # A daemon that the engine has started may keep the pipe open, and only this thread may wait for it.
        stderr, self._process.stderr = self._process.stderr, None
        assert stderr is not None
        with stderr:
            while line := stderr.readline(1 << 16):
                text = line.decode(errors="replace").rstrip()
                self._note("!", text)
                self._last_words.append(text[-_LONGEST_LAST_WORD:])

    def _end(self) -> None:
        processes.kill(self._process)
        self._listener.join(_FAREWELL_SECONDS)

    def failure(self, cause: str) -> Error:
        """End the engine, and give an error that shows the end of its stderr."""
        self._end()
        said = " | ".join(filter(None, list(self._last_words)))
        return Error(f"{cause}. Its stderr ends with: {said}" if said else cause)

    def begin_game(self, seconds: float) -> list[list[str]]:
        """Returns the engine's greeting. Raises InputError for an option that it does not take."""
        protocol = self.spec.protocol
        greeting = self.ask([protocol], (f"{protocol}ok",), seconds)
        for name, value in self.spec.options:
            spelled = name if name == "Game" else listed_name(self.spec.name, greeting, protocol, name, value)
            replies = self.prepare([f"setoption name {spelled} value {value}"], seconds)
            if name != "Game":
                refuse_if_rejected(self.spec.name, replies, name, value)
        self.next_game(seconds)
        return greeting

    def next_game(self, seconds: float) -> None:
        self.prepare([f"{self.spec.protocol}newgame"], seconds)

    def set_position(self, game: _core.Game, seconds: float) -> None:
        words = game.history()
        if self.spec.protocol == "ugi" and game.has_long_turns() and words:
            words = ",".join(words).replace(",submit,", " ").removesuffix(",submit").split()
        position = " ".join([_start_for_others(game), *(["moves", *words] if words else [])])
        for reply in map(" ".join, self.prepare([f"position {position}"], seconds)):
            if re.search(r"\berror\b", reply, re.IGNORECASE):
                raise ForfeitError(f"refused position: {reply[:_LONGEST_LAST_WORD]}")

    def turn_in(self, answer: list[str]) -> str:
        """The turn that a line of `bestmove` gives, which is empty where it gives none."""
        turn = " ".join(answer[1:] if self.spec.protocol == "5duci" else answer[1:2])
        return "" if turn == NULL_MOVE else turn

    def prepare(self, commands: list[str], seconds: float) -> list[list[str]]:
        return self.ask([*commands, "isready"], ("readyok",), seconds)

    def _send(self, commands: Sequence[str]) -> None:
        assert self._process.stdin is not None
        for command in commands:
            self._note("<", command)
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
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            processes.kill(self._process)

        # Killing the engine also frees a read or a write that is waiting on it.
        timers = [threading.Timer(min(seconds, _LONGEST_WAIT), give_up)]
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
                    late = timed_out.is_set()
                    raise ForfeitError(
                        f"hang: no answer to '{commands[-1]}' in {seconds:.1f} s"
                        if late
                        else "crash: the engine exited"
                    )
                if words := line.decode(errors="replace").split():
                    lines.append(words)
                    self._note(">", " ".join(words))
                    if words[0] in answers:
                        return lines
            raise ForfeitError(f"flood: more than {_MOST_LINES:,} lines or 16 MiB without an answer")
        finally:
            for timer in timers:
                timer.cancel()
