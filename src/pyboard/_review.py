"""A review of a game. The core judges the turns and marks the tree."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Unpack

from pyboard import _core
from pyboard._board import Line
from pyboard._limits import SearchLimits, for_core
from pyboard.records import Game, GameNode


@dataclass(frozen=True)
class ReviewedTurn:
    """*before* and *after* are the mover's chance, from 0 to 1, with the best turn and with the played one.

    A draw counts as a share of a win. *seat* counts from 0. *missed_mate* is the length of a mate that the
    played turn is proved to let go. *best* and *played* start before the turn, and *refutation* after it.
    In Gype, *luck* is what the turn's roll has added to the mover's chance, beside an average roll.
    """

    node: GameNode
    seat: int
    before: float
    after: float
    grade: str | None
    missed_mate: int | None
    best: Line[Any]
    played: Line[Any]
    refutation: Line[Any] | None
    luck: float | None = None


@dataclass(frozen=True)
class Review:
    """*players* has each seat's turns, inaccuracies, mistakes, blunders and mean_loss, by the seat's name.

    In Gype it also has the whole loss by the seat's choices, and its luck with the rolls of all seats.
    """

    turns: tuple[ReviewedTurn, ...]
    players: dict[str, dict[str, float]]


def figures_of(turn: dict[str, Any]) -> dict[str, Any]:
    """Those of a `ReviewedTurn`, from one of the core's judgements."""
    figures = {name: turn[name] for name in ("seat", "before", "after", "grade", "missed_mate")}
    return figures | ({"luck": turn["luck"][turn["seat"]]} if turn["luck"] else {})


def review(
    game: Game,
    *,
    threads: int = 1,
    hash_mb: int = 16,
    on_turn: Callable[[], object] | None = None,
    **limits: Unpack[SearchLimits],
) -> Review:
    """Judge each turn of the main line, and mark the game in place. An earlier review is replaced.

    The limits are those of `board.search`, for each turn, and by default 100,000 nodes. A turn that seems bad
    gets a longer look. *on_turn* is called after each turn. If the review is interrupted, nothing is marked.
    """
    engine = _core.Engine(threads, hash_mb)
    found = _core.review(game._record, engine, for_core(limits), on_turn or (lambda: None), None)
    board, turns = game.board(), []
    for node, turn in zip(game.mainline(), found["turns"], strict=True):
        best, played = board._line(turn["best"]), board._line(turn["played"])
        board.push_turn(node.move)
        refutation = turn["refutation"] and board._line(turn["refutation"])
        turns.append(ReviewedTurn(node, best=best, played=played, refutation=refutation, **figures_of(turn)))
    return Review(tuple(turns), found["players"])
