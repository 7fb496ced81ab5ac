"""One game between engines, with the core as the judge."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypedDict

from pyboard import _core, _names
from pyboard._arena.adjudication import Adjudication, Opinion, comment_on
from pyboard._arena.client import ANSWERS, START_SECONDS, Client, ForfeitError
from pyboard._arena.limits import Contestant
from pyboard._arena.transcript import Transcript
from pyboard._errors import InputError, StoppedError, quoted
from pyboard._games import wrap
from pyboard._records.tree import Game

_VERDICT_SECONDS = 60.0
# A pipe and a busy machine take some time that is not the engine's.
_CLOCK_MARGIN = 0.05


@dataclass(frozen=True)
class Terms:
    """What holds for all engines alike."""

    max_turns: int
    timeout: float
    adjudication: Adjudication | None


class GameResult(TypedDict):
    points: list[float]
    reason: str
    record: str


class _Referee:
    def __init__(
        self, game: _core.Game, seated: list[Contestant], clients: list[Client], terms: Terms
    ) -> None:
        self._game, self._seated, self._clients, self._terms = game, seated, clients, terms
        self._clocks = [each.limits.clock for each in seated]
        self._scores: list[list[int | None]] = [[] for _ in seated]
        self.comments: list[str] = []

    def _think(self, seat: int) -> tuple[list[list[str]], float]:
        client, contestant, clock = self._clients[seat], self._seated[seat], self._clocks[seat]
        limits = contestant.limits
        left, increment = clock or (0, 0)
        if contestant.needs_stop:
            go, seconds, reminders = "go", limits.share(left), [(limits.share(left), ["stop"])]
        else:
            # A seat with no clock is shown with the mover's.
            clocks = [each or (left, increment) for each in self._clocks]
            go, seconds, reminders = limits.go(client.spec.protocol, clocks), limits.longest(left), []
        client.set_position(self._game, START_SECONDS)
        started = time.perf_counter()
        lines = client.ask([go], ANSWERS, max(seconds, left) + self._terms.timeout, reminders)
        taken = time.perf_counter() - started
        if clock:
            if left - taken < -_CLOCK_MARGIN:
                raise ForfeitError("time: the clock ran out")
            self._clocks[seat] = (left - taken + increment, increment)
        return lines, taken

    def _play_turn(self, seat: int) -> None:
        lines, taken = self._think(seat)
        opinion = Opinion.among(lines)
        comment = comment_on(self._game, opinion, taken)
        turn = self._clients[seat].turn_in(lines[-1])
        try:
            if not turn or (isinstance(self._game, _core.Gype) and "=" in turn):
                raise InputError("only the referee rolls dice" if turn else "it gave none, but one exists")
            self._game.push_turn(turn)
        except InputError as error:
            raise ForfeitError(f"illegal move: {error}") from None
        self.comments.append(comment)
        self._scores[seat].append(opinion.score if opinion else None)

    def _ending(self) -> tuple[int, str] | None:
        """The winner or -1, and why."""
        _, winner, rule = self._game.verdict(_names.control_with(_VERDICT_SECONDS))
        if rule:
            return winner, rule
        turns, adjudication = self._game.turns_played(), self._terms.adjudication
        if adjudication and (judged := adjudication.winner(self._scores, turns)) is not None:
            return judged, "adjudication"
        return (-1, "turn limit") if turns >= self._terms.max_turns else None

    def _seat_engines(self) -> None:
        """An engine that cannot take the opening has not lost a game, so that ends the match."""
        for client in self._clients:
            try:
                client.begin_game(START_SECONDS)
                client.set_position(self._game, START_SECONDS)
            except ForfeitError as failure:
                engine, opening = quoted(client.spec.name), quoted(self._game.position())
                raise client.failure(
                    f"the engine {engine} cannot take the opening {opening} ({failure})"
                ) from None

    def play(self) -> tuple[list[str], str]:
        """Each seat's share of the point, and why."""
        seats = range(self._game.seats())
        seat = 0
        self._seat_engines()
        try:
            while not (ending := self._ending()):
                seat = self._game.seat_to_move()
                self._play_turn(seat)
        except StoppedError:
            ending = -1, "the referee could not decide whether a turn exists"
        except ForfeitError as forfeit:
            share = "1" if len(seats) == 2 else f"1/{len(seats) - 1}"
            reason = f"{self._game.seat_names()[seat]} forfeits by {forfeit}"
            return ["0" if each == seat else share for each in seats], reason
        winner, reason = ending
        return [f"1/{len(seats)}" if winner < 0 else str(int(each == winner)) for each in seats], reason


def _time_controls(seat_names: list[str], seated: list[Contestant]) -> dict[str, str]:
    own = {
        f"{seat}TimeControl": each.limits.time_control()
        for seat, each in zip(seat_names, seated, strict=True)
    }
    common = set(own.values())
    return {"TimeControl": common.pop()} if len(common) == 1 else {"TimeControl": "?", **own}


def play_game(
    transcript: Transcript,
    name: str,
    opening: str,
    dice_seed: int,
    seated: list[Contestant],
    terms: Terms,
    headers: dict[str, str],
) -> GameResult:
    """Each game starts its own engines, so none depends on what went before."""
    game = _core.open_game(name, opening, dice_seed)
    date = time.strftime("%Y.%m.%d")
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(each.engine, transcript)) for each in seated]
        referee = _Referee(game, seated, clients, terms)
        shares, reason = referee.play()
    record = Game.from_board(wrap(game))
    for node, comment in zip(reversed(list(record.mainline())), reversed(referee.comments), strict=False):
        node.comment = comment
    players = dict(zip(game.seat_names(), (each.engine.name for each in seated), strict=True))
    # PGN's seven-tag roster comes first, in this order.
    roster = {
        "Event": "pyboard match",
        "Site": "?",
        "Date": date,
        "Round": headers["Round"],
        **players,
        "Result": "-".join(shares),
    }
    record.headers.clear()
    record.headers.update(
        roster | headers | roster | _time_controls(game.seat_names(), seated), Termination=reason
    )
    points = [int(share[0]) / int(share[2:] or 1) for share in shares]
    return {"points": points, "reason": reason, "record": record.to_pgn(full=True)}
