"""One game between engines, with the core as the judge."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from pyboard import _core, _names
from pyboard._arena.adjudication import Adjudication, comment_on
from pyboard._arena.limits import Contestant
from pyboard._arena.player import Answer, Player
from pyboard._arena.waiting_room import borrowed
from pyboard._clients.client import ForfeitError
from pyboard._clients.transcript import Transcript
from pyboard._errors import InputError, StoppedError
from pyboard._records.game import Game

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


class _Referee:
    def __init__(
        self, game: _core.Game, seated: list[Contestant], players: list[Player], terms: Terms
    ) -> None:
        self._game, self._players, self._terms = game, players, terms
        self._clocks = [each.limits.clock for each in seated]
        self._scores: list[list[int | None]] = [[] for _ in seated]
        self.comments: list[str] = []

    def _think(self, seat: int) -> Answer:
        clock = self._clocks[seat]
        left, increment = clock or (0, 0)
        # A seat with no clock is shown with the mover's.
        clocks = [each or (left, increment) for each in self._clocks]
        answer = self._players[seat].think(self._game, clocks, self._terms.timeout)
        if clock:
            if left - answer.seconds < -_CLOCK_MARGIN:
                raise ForfeitError("time: the clock ran out")
            self._clocks[seat] = (left - answer.seconds + increment, increment)
        return answer

    def _play_turn(self, seat: int) -> None:
        turn, opinion, taken = self._think(seat)
        comment = comment_on(self._game, opinion, taken)
        try:
            if not turn or self._game.without_rolls(turn) != turn:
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

    def play(self) -> tuple[list[str], str]:
        """Each seat's share of the point, and why."""
        seats = range(self._game.seats())
        seat = 0
        try:
            while not (ending := self._ending()):
                seat = self._game.seat_to_move()
                self._play_turn(seat)
        except StoppedError:
            ending = -1, "the referee could not decide whether a turn exists"
        except ForfeitError as forfeit:
            self._players[seat].close()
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


def _record(
    game: _core.Game, comments: list[str], fixture: Fixture, headers: dict[str, str], result: str, reason: str
) -> str:
    record = Game._of(_core.record_from(game))
    for node, comment in zip(reversed(list(record.mainline())), reversed(comments), strict=False):
        node.comment = comment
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
            player.begin(game, transcript)
        referee = _Referee(game, fixture.seated, players, terms)
        shares, reason = referee.play()
    points = [int(share[0]) / int(share[2:] or 1) for share in shares]
    result: GameResult = {"points": points, "reason": reason, "record": ""}
    if fixture.headers is not None:
        result["record"] = _record(game, referee.comments, fixture, fixture.headers, "-".join(shares), reason)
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
