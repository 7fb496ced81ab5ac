"""One game between engines, with the core as the judge."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypedDict

from pyboard import _core, _names
from pyboard._arena.client import Client, EngineSpec, ForfeitError
from pyboard._errors import InputError, StoppedError
from pyboard._games import wrap
from pyboard._records.tree import Game

_START_SECONDS = 10.0
_VERDICT_SECONDS = 60.0
# A pipe and a busy machine take some time that is not the engine's.
_CLOCK_MARGIN = 0.05
_SLOWEST_NODES_A_SECOND = 20_000


@dataclass(frozen=True)
class Limits:
    nodes: int | None
    movetime: int | None
    clock: tuple[float, float] | None
    max_turns: int
    timeout: float


class GameResult(TypedDict):
    points: list[float]
    reason: str
    record: str


def _position(game: _core.Game, protocol: str) -> str:
    if protocol != "ugi" or game.name() != "chess5d" or not game.history():
        return game.position()
    turns = ",".join(game.history()).replace(",submit,", " ").removesuffix(",submit")
    return f"{game.start()} moves {turns}"


def _go(limits: Limits, protocol: str, clocks: list[float]) -> str:
    words = ["go"]
    if limits.nodes is not None:
        words.append(f"nodes {limits.nodes}")
    if limits.movetime is not None:
        words.append(f"movetime {limits.movetime}")
    if limits.clock is not None:
        prefixes = [f"p{seat + 1}" for seat in range(len(clocks))] if protocol == "ugi" else ["w", "b"]
        words += (
            f"{prefix}time {max(1, int(left * 1000))}" for prefix, left in zip(prefixes, clocks, strict=True)
        )
        words += (f"{prefix}inc {int(limits.clock[1] * 1000)}" for prefix in prefixes)
    return " ".join(words)


def _patience(limits: Limits, clock: float) -> float:
    if limits.clock is not None:
        return clock + limits.timeout
    if limits.movetime is not None:
        return limits.movetime / 1000 + limits.timeout
    return (limits.nodes or 0) / _SLOWEST_NODES_A_SECOND + limits.timeout


def _play_turn(game: _core.Game, client: Client, limits: Limits, clocks: list[float]) -> None:
    seat, protocol = game.seat_to_move(), client.spec.protocol
    client.prepare([f"position {_position(game, protocol)}"], _START_SECONDS)
    started = time.monotonic()
    words = client.ask(
        [_go(limits, protocol, clocks)],
        ("bestmove", "nobestmove").__contains__,
        _patience(limits, clocks[seat]),
    )
    if limits.clock is not None:
        clocks[seat] -= time.monotonic() - started
        if clocks[seat] < -_CLOCK_MARGIN:
            raise ForfeitError("time: the clock ran out")
        clocks[seat] += limits.clock[1]
    turn = " ".join(words[1:] if protocol == "5duci" else words[1:2])
    turn = "" if turn == _names.NULL_MOVE else turn
    try:
        if not turn or (isinstance(game, _core.Gype) and "=" in turn):
            raise InputError("only the referee rolls dice" if turn else "it gave none, but one exists")
        game.push_turn(turn)
    except InputError as error:
        raise ForfeitError(f"illegal move: {error}") from None


def _play(game: _core.Game, clients: list[Client], limits: Limits) -> tuple[list[str], str]:
    """Each seat's share of the point, and why."""
    seats = range(game.seats())
    drawn = [f"1/{len(seats)}" for _ in seats]
    clocks = [limits.clock[0] if limits.clock else 0.0 for _ in seats]
    seat = 0
    try:
        for seat in seats:
            clients[seat].begin_game(_START_SECONDS)
        while True:
            _, winner, rule = game.verdict(_names.control_with(_VERDICT_SECONDS))
            if rule:
                return (_core.result_text(len(seats), winner).split("-") if winner >= 0 else drawn), rule
            if game.turns_played() >= limits.max_turns:
                return drawn, "turn limit"
            seat = game.seat_to_move()
            _play_turn(game, clients[seat], limits, clocks)
    except StoppedError:
        return drawn, "the referee could not decide whether a turn exists"
    except ForfeitError as forfeit:
        share = "1" if len(seats) == 2 else f"1/{len(seats) - 1}"
        return [
            "0" if each == seat else share for each in seats
        ], f"{game.seat_names()[seat]} forfeits by {forfeit}"


def play_game(
    name: str, opening: str, dice_seed: int, engines: list[EngineSpec], limits: Limits, label: str
) -> GameResult:
    """*engines* has one for each seat. Each game starts its own, so none depends on what went before."""
    game = _core.open_game(name, opening, dice_seed)
    with ExitStack() as stack:
        shares, reason = _play(game, [stack.enter_context(Client(engine)) for engine in engines], limits)
    record = Game.from_board(wrap(game))
    record.headers.update(zip(game.seat_names(), (engine.name for engine in engines), strict=True))
    record.headers.update(Event="pyboard match", Round=label, Result="-".join(shares), Termination=reason)
    points = [int(share[0]) / int(share[2:] or 1) for share in shares]
    return {"points": points, "reason": reason, "record": record.to_pgn(full=True)}
