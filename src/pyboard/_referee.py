"""A game in play. The core decides everything."""

from __future__ import annotations

import json
import threading
import time
import weakref
from collections.abc import Callable, Mapping
from typing import Any, Self

from pyboard import _core
from pyboard._errors import InputError
from pyboard._games import AnyBoard, wrap
from pyboard._names import turn_text
from pyboard.records import Game


class Referee:
    """Takes turns from players who are not trusted, and rolls the dice itself. Seats count from 0.

    *clock* is BASE[+INCREMENT][dDELAY][tDELAY] in seconds, such as "300+2", and the mover's starts at once.
    Whatever is refused raises InputError and changes nothing. Threads may share a referee.
    """

    def __init__(
        self,
        board: AnyBoard,
        clock: str | None = None,
        *,
        now: Callable[[], float] = time.monotonic,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._core = _core.Referee(board._game, {"clock": clock}, self._prepare(now))
        for key, value in (headers or {}).items():
            self._core.set_header(key, str(value))

    def _prepare(self, now: Callable[[], float]) -> Callable[[], float]:
        """The core holds *now* weakly, since Python cannot collect a cycle that runs through it."""
        self._now, self._lock = now, threading.RLock()
        own = weakref.proxy(self)
        return lambda: float(own._now())

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any], *, now: Callable[[], float] = time.monotonic) -> Self:
        """Go on from `to_dict`. The time between the two costs nobody."""
        try:
            text = json.dumps(dict(stored))
        except (TypeError, ValueError):
            raise InputError("that is not a stored referee") from None
        referee = cls.__new__(cls)
        referee._core = _core.Referee.restored(text, referee._prepare(now))
        return referee

    def to_dict(self) -> dict[str, Any]:
        """Plain values for `json.dumps`. They hold the key of the dice, so no player may see them."""
        with self._lock:
            return dict(json.loads(self._core.stored()))

    def play(self, seat: int, turn: object) -> None:
        """Play a whole turn, in either spelling and with no rolls."""
        with self._lock:
            self._core.play(seat, turn_text(turn))

    def resign(self, seat: int) -> None:
        """While two other seats are left, the engine plays on for this one, and it cannot win."""
        with self._lock:
            self._core.resign(seat)

    def offer_draw(self, seat: int) -> None:
        """The game is drawn once every seat has offered. A turn by any other declines the offers."""
        with self._lock:
            self._core.offer_draw(seat)

    def _standing(self) -> _core.Standing:
        with self._lock:
            return self._core.standing()

    @property
    def result(self) -> str | None:
        """None, or such as "1-0". Like every other call, it notices a clock that has run out."""
        return self._standing()["result"]

    @property
    def termination(self) -> str | None:
        """Why the game ended, such as "checkmate", "resignation", "time forfeit" or "agreement"."""
        return self._standing()["termination"]

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self._standing()["seat"]

    @property
    def clocks(self) -> list[float] | None:
        """Each seat's seconds, or None in a game with no clock."""
        return [each for each in self._standing()["clocks"] if each is not None] or None

    @property
    def offers(self) -> list[int]:
        """The seats that offer a draw."""
        return self._standing()["offers"]

    @property
    def board(self) -> AnyBoard:
        """A copy, which does not know the dice to come."""
        with self._lock:
            return wrap(self._core.board())

    @property
    def game(self) -> Game:
        """A copy of the record."""
        with self._lock:
            return Game._of(self._core.record())
