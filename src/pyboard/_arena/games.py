"""Games between engines, under the core's referee."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from pyboard import _core
from pyboard._arena.adjudication import Adjudication, comment_on
from pyboard._arena.limits import Contestant
from pyboard._arena.player import Clocks, Player
from pyboard._arena.waiting_room import borrowed
from pyboard._clients.client import ForfeitError
from pyboard._clients.transcript import Transcript
from pyboard._errors import InputError
from pyboard._records.game import Game
from pyboard._seeds import derived_seed

_VERDICT_SECONDS = 60.0
# A pipe and a busy machine take some time that is not the engine's.
_CLOCK_MARGIN = 0.05


@dataclass(frozen=True)
class Terms:
    """What holds for all engines alike."""

    max_turns: int
    timeout: float
    adjudication: Adjudication | None


class Fixture(NamedTuple):
    """A game that is to be played."""

    game: str
    opening: str
    dice_seed: int
    seated: list[Contestant]
    headers: dict[str, str] | None  # With none, it gets no record.


class GameResult(TypedDict):
    points: list[float]
    reason: str
    record: str
    timelines: NotRequired[int]  # of a 5D opening


class _Table:
    """Asks each engine for its turn, and hands that to the referee."""

    def __init__(self, game: _core.Game, fixture: Fixture, players: list[Player], terms: Terms) -> None:
        self._seated, self._players, self._terms = fixture.seated, players, terms
        self._scores: list[list[int | None]] = [[] for _ in players]
        self.comments: list[str] = []
        # Only an engine's thinking takes time. The core must not hold this table, which would never be freed.
        self._seconds = seconds = [0.0]
        rules = {
            "clocks": [each.limits.time_control() if each.limits.clock else "" for each in fixture.seated],
            "seed": fixture.dice_seed,
            "grace": _CLOCK_MARGIN,
            "verdict_seconds": _VERDICT_SECONDS,
            "stand_ins": False,
        }
        self.referee = _core.Referee(game, rules, lambda: seconds[0])

    def _clocks(self, seat: int, left: list[float | None]) -> Clocks:
        """A seat with no clock is shown with the mover's."""
        own = [
            each.limits.clock and (seconds or 0, *each.limits.clock[1:])
            for each, seconds in zip(self._seated, left, strict=True)
        ]
        return [each or own[seat] or (0, 0) for each in own]

    def _play_turn(self, seat: int, left: list[float | None]) -> None:
        game = self.referee.board()
        turn, opinion, taken = self._players[seat].think(game, self._clocks(seat, left), self._terms.timeout)
        self._seconds[0] += taken
        try:
            self.referee.play(seat, turn)
        except InputError as error:
            if self.referee.standing()["result"]:
                raise ForfeitError("time: the clock ran out") from None
            raise ForfeitError(f"illegal move: {error if turn else 'it gave none, but one exists'}") from None
        self.comments.append(comment_on(game, opinion, taken))
        self._scores[seat].append(opinion.score if opinion else None)

    def _ruling(self, standing: _core.Standing) -> tuple[int, str] | None:
        """The winner or -1, and why."""
        turns, adjudication = standing["ply"], self._terms.adjudication
        if standing["undecided"]:
            return -1, "the referee could not decide whether a turn exists"
        if adjudication and (judged := adjudication.winner(self._scores, turns)) is not None:
            return judged, "adjudication"
        return (-1, "turn limit") if turns >= self._terms.max_turns else None

    def play(self) -> tuple[str, str]:
        """The result, and why."""
        reason = None
        while (seat := (standing := self.referee.standing())["seat"]) is not None:
            try:
                if ruling := self._ruling(standing):
                    self.referee.rule(*ruling)
                else:
                    self._play_turn(seat, standing["clocks"])
            except ForfeitError as forfeit:
                self._players[seat].close()
                reason = f"{self.referee.board().seat_names()[seat]} forfeits by {forfeit}"
                if not self.referee.standing()["result"]:
                    self.referee.forfeit(seat, "forfeit")
        return str(standing["result"]), reason or str(standing["termination"])


def _time_controls(seat_names: list[str], seated: list[Contestant]) -> dict[str, str]:
    own = {
        f"{seat}TimeControl": each.limits.time_control()
        for seat, each in zip(seat_names, seated, strict=True)
    }
    common = set(own.values())
    return {"TimeControl": common.pop()} if len(common) == 1 else {"TimeControl": "?", **own}


def _record(
    game: _core.Game, table: _Table, fixture: Fixture, headers: dict[str, str], result: str, reason: str
) -> str:
    record = Game._of(table.referee.record())
    for node, comment in zip(reversed(list(record.mainline())), reversed(table.comments), strict=False):
        node.comment = f"{comment} {node.comment}".rstrip()
    players = dict(zip(game.seat_names(), (each.engine.name for each in fixture.seated), strict=True))
    # PGN's seven-tag roster comes first, in this order.
    roster = {
        "Event": "pyboard match",
        "Site": "?",
        "Date": time.strftime("%Y.%m.%d"),
        "Round": headers["Round"],
        **players,
        "Result": result,
    }
    record.headers.clear()
    record.headers.update(
        roster | headers | roster | _time_controls(game.seat_names(), fixture.seated), Termination=reason
    )
    return record.to_pgn(full=True)


def _play_game(transcript: Transcript, fixture: Fixture, terms: Terms, run: int | None) -> GameResult:
    game = _core.open_game(fixture.game, fixture.opening, fixture.dice_seed)
    timelines = game.timeline_count() if game.has_long_turns() else None
    with ExitStack() as stack:
        players = [stack.enter_context(borrowed(each, run)) for each in fixture.seated]
        for player in players:
            player.begin(game, derived_seed(fixture.dice_seed, "book"), transcript)
        table = _Table(game, fixture, players, terms)
        shares, reason = table.play()
    points = [int(share[0]) / int(share[2:] or 1) for share in shares.split("-")]
    result: GameResult = {"points": points, "reason": reason, "record": ""}
    if fixture.headers is not None:
        result["record"] = _record(game, table, fixture, fixture.headers, shares, reason)
    if timelines:
        result["timelines"] = timelines
    return result


def play_games(
    transcript: Transcript, fixtures: list[Fixture], terms: Terms, run: int | None
) -> list[GameResult]:
    """Games with the same *run* use the same processes. With none, each starts its own."""
    return [_play_game(transcript, fixture, terms, run) for fixture in fixtures]


def games_a_task(contestants: list[Contestant]) -> int:
    """Whole pairs of about a second, so that handing them to a worker costs little."""
    if not all(each.engine.is_inner for each in contestants):
        return 1
    turn = max(each.limits.usual_seconds() for each in contestants)
    return max(1, min(16, int(1 / max(40 * turn, 1e-3)) * 2))
