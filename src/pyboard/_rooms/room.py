"""One room: its players, and their games one after another. The core's referee decides each game."""

from __future__ import annotations

import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Self, TypeVar

from pyboard import _core
from pyboard._errors import InputError, LimitError, quoted
from pyboard._seeds import fresh_seed

MOST_TURNS = 3000
_LONGEST_NAME = 40
_LONGEST_CLOCK, _LONGEST_EXTRA = 3 * 3600, 600
_FULL_SKILL = 20
_ACTIONS = "name, ready, play, resign, offer_draw or rematch"

KindT = TypeVar("KindT")


class StaleError(InputError):
    """The request was meant for an earlier turn or game."""


def required(request: dict[str, Any], name: str, kind: type[KindT]) -> KindT:
    value = request.get(name)
    if type(value) is not kind:
        raise InputError(
            f"the request needs {name!r} as {({int: 'a whole number', list: 'a list'}).get(kind, 'text')}"
        )
    return value


def _checked_clock(request: dict[str, Any]) -> str | None:
    if request.get("clock") is None:
        return None
    base, *extras = _core.time_control(clock := required(request, "clock", str))
    if not 1 <= base <= _LONGEST_CLOCK or max(extras) > _LONGEST_EXTRA:
        raise LimitError(
            "a room's clock is from 1 second to 3 hours, and its increment and delays up to 10 minutes"
        )
    return clock


def _gype(start: str) -> _core.Gype:
    table = _core.open_game("gype", start)
    assert isinstance(table, _core.Gype)
    return table


@dataclass
class _State:
    """Lists are by player. A player keeps their link, and takes the next seat at each rematch."""

    new: dict[str, Any]  # the question that gives a start
    clock: str | None
    levels: list[int | None]  # None for a person
    names: list[str]
    number: int = -1
    id: str = ""
    start: str = ""
    # The game begins once all are ready. Until then, no one sees another's order of dice.
    ready: list[bool] = field(default_factory=list)
    orders: list[str] = field(default_factory=list)
    rematch: list[bool] = field(default_factory=list)


class Room:
    """Whatever it refuses raises InputError and changes nothing."""

    def __init__(self, state: _State, referee: _core.Referee | None) -> None:
        self._state, self.referee = state, referee

    @classmethod
    def opened(cls, request: dict[str, Any]) -> Self:
        levels = required(request, "levels", list)
        if not all(each is None or (type(each) is int and 0 <= each <= _FULL_SKILL) for each in levels):
            raise InputError("a seat's level is from 0 to 20, or null for a person")
        if (game := required(request, "game", str)) not in ("chess5d", "gype"):
            raise InputError(f"{quoted(game)} is not played in rooms: choose chess5d or gype")
        new = {
            "game": game,
            "players": len(levels),
            "variant": request.get("variant"),
            "rules": request.get("rules"),
        }
        room = cls(_State(new, _checked_clock(request), levels, [""] * len(levels)), None)
        room._next_game()
        return room

    @classmethod
    def restored(cls, state: str, referee: str | None) -> Self:
        return cls(
            _State(**json.loads(state)), _core.Referee.restored(referee, time.monotonic) if referee else None
        )

    def state_text(self) -> str:
        return json.dumps(asdict(self._state))

    @property
    def number(self) -> int:
        return self._state.number

    @property
    def people(self) -> list[int]:
        return [player for player, level in enumerate(self._state.levels) if level is None]

    @property
    def size(self) -> int:
        return len(self._state.levels)

    def seat_of(self, player: int) -> int:
        return (player + self.number) % self.size

    def _player_at(self, seat: int) -> int:
        return (seat - self.number) % self.size

    def level_at(self, seat: int) -> int | None:
        return self._state.levels[self._player_at(seat)]

    def _start(self) -> _core.Game:
        return _core.open_game(self._state.new["game"], self._state.start)

    def _next_game(self) -> None:
        state = self._state
        state.start = json.loads(
            _core.answer("new", json.dumps(state.new | {"seed": fresh_seed()}).encode())
        )["start"]
        start = self._start()
        if start.seats() != self.size:
            raise InputError(f"this game has {start.seats()} seats, and not {self.size}")
        state.number, state.id, self.referee = state.number + 1, secrets.token_hex(8), None
        state.rematch, state.orders = [False] * self.size, [""] * self.size
        # A first game's clock waits until everyone has come.
        waits = start.has_dice() or (state.clock is not None and state.number == 0)
        state.ready = [level is not None or not waits for level in state.levels]
        for player, level in enumerate(state.levels):
            if level is not None and start.has_dice():
                state.orders[player] = _gype(state.start).best_order(self.seat_of(player))
        self._begin_if_ready()

    def _arranged(self, players: range | list[int]) -> _core.Game:
        start = self._start()
        for player in players:
            if isinstance(start, _core.Gype) and self._state.orders[player]:
                start.arrange(self.seat_of(player), self._state.orders[player])
        return start

    def _begin_if_ready(self) -> None:
        if all(self._state.ready):
            self.referee = _core.Referee(
                self._arranged(range(self.size)), {"clock": self._state.clock}, time.monotonic
            )
            self.referee.set_header("Date", time.strftime("%Y.%m.%d"))
            self._write_names()

    def _write_names(self) -> None:
        for seat, header in enumerate(self._start().seat_names() if self.referee else ()):
            level, name = self.level_at(seat), self._state.names[self._player_at(seat)]
            self._playing().set_header(
                header, f"pyboard, level {level}" if level is not None else name or "?"
            )

    def _playing(self) -> _core.Referee:
        if self.referee is None:
            raise InputError("the game has not begun: not every player is ready")
        return self.referee

    def act(self, player: int, request: dict[str, Any]) -> None:
        """Each action can be sent twice, and then takes effect once."""
        action, state, seat = required(request, "action", str), self._state, self.seat_of(player)
        if action == "name":
            return self._rename(player, required(request, "name", str).strip())
        if required(request, "number", int) != self.number:
            if action == "rematch" and request["number"] == self.number - 1:
                return None
            raise StaleError("that was meant for another game of this room")
        match action:
            case "ready":
                self._get_ready(player, required(request, "order", str) if "order" in request else "")
            case "play":
                self.play(seat, required(request, "ply", int), required(request, "turn", str))
            case "resign":
                standing = self._playing().standing()
                if not (standing["termination"] == "resignation" or seat in standing["left"]):
                    self._playing().resign(seat)
            case "offer_draw":
                if self._playing().standing()["termination"] != "agreement":
                    self._playing().offer_draw(seat)
                    self._playing().answer_offers(
                        [each for each in range(self.size) if self.level_at(each) is not None]
                    )
            case "rematch":
                if not self._playing().standing()["result"]:
                    raise InputError("the game is not over")
                state.rematch[player] = True
                if all(state.rematch[each] for each in self.people):
                    self._next_game()
            case _:
                raise InputError(f"{quoted(action)} is not an action: ask for {_ACTIONS}")
        return None

    def _rename(self, player: int, name: str) -> None:
        if len(name) > _LONGEST_NAME or not name.replace("\u200d", "").isprintable():
            raise LimitError(f"a name is one line of at most {_LONGEST_NAME} characters")
        self._state.names[player] = name
        self._write_names()

    def _get_ready(self, player: int, order: str) -> None:
        state = self._state
        if state.ready[player]:
            if order != state.orders[player]:
                raise StaleError("this seat has ordered its dice already")
            return
        if order:
            if not self._start().has_dice():
                raise InputError("only Gype has dice to order")
            _gype(state.start).arrange(self.seat_of(player), order)
        state.ready[player], state.orders[player] = True, order
        self._begin_if_ready()

    def play(self, seat: int, ply: int, turn: str) -> None:
        """*ply* is the number of turns before this one."""
        referee = self._playing()
        if ply != referee.standing()["ply"]:
            if not self._was_played(seat, ply, turn):
                raise StaleError("that turn was meant for another position")
            return
        referee.play(seat, turn)
        if (standing := referee.standing())["ply"] >= MOST_TURNS and not standing["result"]:
            referee.rule(-1, "turn limit")

    def _was_played(self, seat: int, ply: int, turn: str) -> bool:
        record = self._playing().record()
        # A room's record has one line, so a turn's number is its node's.
        if not 0 <= ply < record.end_of(0):
            return False
        game = record.position_at(ply)
        with suppress(InputError):
            is_own_choice = game.seat_to_move() == seat and game.without_rolls(turn) == turn
            return is_own_choice and record.find_variation(ply, turn) > 0
        return False

    def public_text(self, standing: _core.Standing | None) -> str:
        """The members of a JSON object that everyone in the room may see."""
        state = self._state
        seats = [
            {
                "name": state.names[each],
                "level": state.levels[each],
                "ready": state.ready[each],
                "rematch": state.rematch[each],
            }
            for each in map(self._player_at, range(self.size))
        ]
        record = self.referee.record_json() if self.referee else _core.record_from(self._start()).json()
        public = {
            "id": state.id,
            "number": state.number,
            "clock": state.clock,
            "seats": seats,
            "standing": standing,
        }
        return f'{json.dumps(public)[1:-1]}, "record": {record}'

    def private_values(self) -> list[dict[str, Any]]:
        """For each player: their seat and, until the game begins, the start with their own order of dice."""
        return [
            {"seat": self.seat_of(each), "start": None if self.referee else self._arranged([each]).start()}
            for each in range(self.size)
        ]
