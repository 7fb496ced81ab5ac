"""An engine in a process of its own, which lasts from game to game."""

from __future__ import annotations

import time
from contextlib import ExitStack

from pyboard import _core
from pyboard._arena.adjudication import Opinion
from pyboard._arena.limits import Contestant
from pyboard._arena.player import Answer, Clocks
from pyboard._clients.client import ANSWERS, START_SECONDS, Client, ForfeitError
from pyboard._clients.transcript import Transcript
from pyboard._errors import quoted


class ProcessPlayer:
    def __init__(self, contestant: Contestant) -> None:
        self._contestant = contestant
        self._running = ExitStack()
        self._client: Client | None = None

    def _goes_on(self, game: _core.Game, transcript: Transcript) -> bool:
        """Whether the process of the last game takes this one."""
        if self._client is None:
            return False
        try:
            self._client.join_task(transcript)
            self._client.next_game(START_SECONDS)
            self._client.set_position(game, START_SECONDS)
        except ForfeitError:
            self.close()
        return self._client is not None

    def begin(self, game: _core.Game, seed: int, transcript: Transcript) -> None:
        if self._goes_on(game, transcript):
            return
        client = self._client = self._running.enter_context(Client(self._contestant.engine, transcript))
        try:
            client.begin_game(START_SECONDS)
            client.set_position(game, START_SECONDS)
        except ForfeitError as failure:
            # An engine that cannot take the opening has not lost a game, so this ends the match.
            engine, opening = quoted(client.spec.name), quoted(game.position())
            raise client.failure(
                f"the engine {engine} cannot take the opening {opening} ({failure})"
            ) from None

    def think(self, game: _core.Game, clocks: Clocks, timeout: float) -> Answer:
        client, limits, left = self._client, self._contestant.limits, clocks[game.seat_to_move()][0]
        assert client is not None
        if self._contestant.needs_stop:
            go, seconds, reminders = "go", limits.share(left), [(limits.share(left), ["stop"])]
        else:
            go, seconds, reminders = (
                limits.go(client.spec.protocol, clocks),
                limits.longest(left, game.active_timelines()),
                [],
            )
        client.set_position(game, START_SECONDS)
        started = time.perf_counter()
        lines = client.ask([go], ANSWERS, max(seconds, left) + timeout, reminders)
        taken = time.perf_counter() - started
        return Answer(client.turn_in(lines[-1]), Opinion.among(lines), taken)

    def close(self) -> None:
        self._client = None
        self._running.close()
