"""Each game's class of board. Boards make records, so records find them here instead of importing them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from pyboard import _core

if TYPE_CHECKING:
    from pyboard import chess, chess5d, gype

AnyBoard: TypeAlias = "chess5d.Board | gype.Board | chess.Board"

# A class enters when it is defined. Importing `_games` defines them all.
BOARD_TYPES: dict[str, Any] = {}


def wrap(game: _core.Game) -> AnyBoard:
    board: AnyBoard = BOARD_TYPES[game.name()]._wrap(game)
    return board
