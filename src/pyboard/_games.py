"""From a game's name to its board."""

from __future__ import annotations

from pyboard import _core, chess, chess5d, gype

AnyBoard = chess5d.Board | gype.Board | chess.Board

_BOARDS: dict[str, type[AnyBoard]] = {"chess5d": chess5d.Board, "gype": gype.Board, "chess": chess.Board}


def wrap(game: _core.Game) -> AnyBoard:
    return _BOARDS[game.name()]._wrap(game)


def board_from_position(name: str, position: str) -> AnyBoard:
    return wrap(_core.open_game(name, position))
