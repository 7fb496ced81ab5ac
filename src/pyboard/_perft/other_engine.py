"""Asks someone else's engine for counts, statuses, mates and turns, in the protocol of each game."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from typing import Any, Self

from pyboard import _core
from pyboard._arena.adjudication import Opinion
from pyboard._clients.client import ANSWERS, PROTOCOLS, START_SECONDS, Client, EngineSpec, ForfeitError
from pyboard._errors import Error, InputError
from pyboard._problems import Thought
from pyboard._suites import NoAnswerError
from pyboard._workers.processes import split_command

_SLOWEST_LEAVES_A_SECOND = 10_000
_LONGEST_MATE_SECONDS = 60.0
_MOST_ROWS = 1_100_000
_ROW = re.compile(r"(?!info )(.*\d.*?|submit) ?: (\d{1,20})")
_TOTAL = re.compile(r"(?:nodes(?: searched)?|total):? (\d{1,20})", re.IGNORECASE)


def _thought_in(words: list[str], protocol: str) -> Thought | None:
    """That of an `info` line with the best line and its time."""
    if words[0] != "info" or "string" in words or "pv" not in words[:-1]:
        return None
    start = words.index("pv")
    numbers = {
        name: int(value) for name, value in pairwise(words[:start]) if re.fullmatch(r"-?[0-9]{1,18}", value)
    }
    if "time" not in numbers or numbers.get("multipv", 1) != 1:
        return None
    line = " ".join(words[start + 1 :])
    turn = line.partition("submit")[0].strip() if protocol == "5duci" else words[start + 1]
    return Thought(
        turn, numbers.get("mate"), numbers["time"] / 1000, numbers.get("nodes"), numbers.get("depth")
    )


class OtherEngine:
    """It is started when it is first needed, and again after a failure."""

    def __init__(self, command: str) -> None:
        self._command, self._words = command, split_command(command)
        if not self._words:
            raise InputError("the other engine's command is empty")
        self._running = ExitStack()
        self._client: Client | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client = None
        self._running.close()

    def _start(self, protocol: str) -> Client:
        self.__exit__()
        try:
            client = self._running.enter_context(Client(EngineSpec(self._command, self._words, protocol, ())))
            client.begin_game(START_SECONDS)
        except InputError as error:
            raise Error(str(error)) from None
        except ForfeitError as failure:
            raise client.failure(f"the other engine failed ({failure}) as it started") from None
        return client

    @contextmanager
    def _asked_about(self, game: _core.Game, *, afresh: bool = False) -> Iterator[Client]:
        protocol = PROTOCOLS[game.name()][0]
        if self._client is None or self._client.spec.protocol != protocol:
            self._client = self._start(protocol)
        try:
            if afresh:
                self._client.next_game(START_SECONDS)
            self._client.set_position(game, START_SECONDS)
            yield self._client
        except ForfeitError as failure:
            self.__exit__()
            raise NoAnswerError(
                f"the other engine failed ({failure}) at: position {game.position()}"
            ) from None

    def divide(
        self, game: _core.Game, depth: int, rolls: bool, expected: int
    ) -> tuple[int, list[tuple[str, int]]]:
        """The leaves, and those of each first turn if it lists them. It gets time for *expected* leaves."""
        go = f"go perft {depth}{' rolls' if rolls else ''}"
        with self._asked_about(game) as client:
            seconds = START_SECONDS + expected / _SLOWEST_LEAVES_A_SECOND
            lines = client.ask(
                [go], ("Nodes", "nodes", "Total", "total", *ANSWERS), seconds, most_lines=_MOST_ROWS
            )
            if not (total := _TOTAL.match(" ".join(lines[-1]))):
                raise ForfeitError(f"it answers '{go}' without 'Nodes searched: N'")
        rows = (_ROW.fullmatch(" ".join(words)) for words in lines[:-1])
        return int(total[1]), [(row[1], int(row[2])) for row in rows if row]

    def count(self, game: _core.Game, depth: int, rolls: bool, expected: int) -> int:
        return self.divide(game, depth, rolls, expected)[0]

    def status(self, game: _core.Game) -> str | None:
        with self._asked_about(game) as client:
            replies = client.prepare(["query status"], _LONGEST_MATE_SECONDS)
        return next((" ".join(words[1:]) for words in replies if words[0] == "response"), None)

    def mate(self, game: _core.Game, turns: int) -> tuple[int, str] | None:
        with self._asked_about(game) as client:
            stop = [(_LONGEST_MATE_SECONDS, ["stop"])]
            lines = client.ask([f"go mate {turns}"], ANSWERS, _LONGEST_MATE_SECONDS + START_SECONDS, stop)
            opinion = Opinion.among(lines)
            return (opinion.mate, client.turn_in(lines[-1])) if opinion and opinion.mate > 0 else None

    def think(self, game: _core.Game, limits: dict[str, Any]) -> list[Thought]:
        seconds = _LONGEST_MATE_SECONDS if limits["movetime"] is None else limits["movetime"] + 1
        given = limits | {"movetime": limits["movetime"] and round(1000 * limits["movetime"])}
        go = " ".join(["go", *(f"{name} {int(value)}" for name, value in given.items() if value is not None)])
        with self._asked_about(game, afresh=True) as client:
            started = time.perf_counter()
            lines = client.ask([go], ANSWERS, seconds + START_SECONDS, [(seconds, ["stop"])])
            taken, turn, opinion = (
                time.perf_counter() - started,
                client.turn_in(lines[-1]),
                Opinion.among(lines),
            )
            thoughts = filter(None, (_thought_in(words, client.spec.protocol) for words in lines))
            answer = Thought(turn, (opinion and opinion.mate) or None, taken, None, None)
            return [*thoughts, answer] if turn else []
