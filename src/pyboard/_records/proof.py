"""A mate's proof as a game with variations."""

from __future__ import annotations

from pyboard import _core
from pyboard._games import wrap
from pyboard._records.tree import Game, GameNode


def proof_game(position: _core.Game, steps: list[tuple[int, str]]) -> Game | None:
    """*steps* are the plies and turns of the core's proof, depth first."""
    if not steps:
        return None
    position = position.clone()
    # A record holds whole turns, so an unfinished one joins the proof's first.
    begun: list[str] = []
    while position.mid_turn():
        begun.insert(0, position.history()[-1])
        position.pop()
    game = Game.from_board(wrap(position))
    path = [game.end().add_variation(" ".join([*begun, steps[0][1]]))]
    for ply, turn in steps[1:]:
        path[ply:] = [GameNode(path[ply - 1], turn)]
        path[ply - 1].variations.append(path[ply])
    return game
