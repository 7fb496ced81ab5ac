"""Scores every turn of a game, and marks the bad ones."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyboard import _core
from pyboard._board import SearchResult
from pyboard._games import AnyBoard
from pyboard._names import turn_text
from pyboard._records.tree import Game, GameNode
from pyboard._records.writer import play_and_spell

# Scores are capped here, where a game is as good as decided, so that a slower win is no blunder.
DECIDED = 1500
_BLUNDER = 300
_BLUNDER_NAG = 4

Search = Callable[[AnyBoard, list[str]], SearchResult[Any]]


def score_sign(game: _core.Game) -> int:
    """With two seats, people expect the first seat's score rather than the mover's."""
    return -1 if game.seats() == 2 and game.seat_to_move() == 1 else 1


def score_text(score: int, mate: int | None) -> str:
    return f"#{mate}" if mate else f"{score / 100:+.2f}"


def _capped(result: SearchResult[Any]) -> int:
    return max(-DECIDED, min(result.score or 0, DECIDED))


def _judge(node: GameNode, board: AnyBoard, best: SearchResult[Any], played: SearchResult[Any]) -> list[str]:
    better = play_and_spell(board._game.clone(), turn_text(best.best))
    if (best.mate or 0) > 0 and (played.mate or 0) <= 0:
        verdict = f"Missed mate in {best.mate}: {better}"
    elif _capped(best) - _capped(played) >= _BLUNDER or (played.mate or 0) < 0 <= (best.mate or 0):
        verdict = f"Blunder. Better: {better}"
    else:
        return []
    node.nags.add(_BLUNDER_NAG)
    return [verdict]


def annotate(game: Game, search: Search, on_turn: Callable[[], object]) -> list[int]:
    """Comment the main line, and return each turn's score.

    With two seats, scores are the first seat's. With more, they are the mover's.
    *search* takes a board and the turns to choose from.
    """
    board = game.board()
    scores = []
    for node in game.mainline():
        # The choice is judged before its dice are rolled.
        move = node.move.partition("=")[0]
        best = search(board, [])
        played = best if turn_text(best.best) == move else search(board, [move])
        sign = score_sign(board._game)
        notes = [f"[%eval {score_text(sign * (played.score or 0), sign * (played.mate or 0))}]"]
        node.comment = " ".join([*notes, *_judge(node, board, best, played), node.comment]).rstrip()
        scores.append(sign * _capped(played))
        board.push_turn(node.move)
        on_turn()
    return scores
