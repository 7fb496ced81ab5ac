"""From a game to its board."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

from pyboard import _core
from pyboard._seeds import fresh_seed

if TYPE_CHECKING:
    from pyboard import chess, chess5d, gype

AnyBoard: TypeAlias = "chess5d.Board | gype.Board | chess.Board"


def wrap(game: _core.Game) -> AnyBoard:
    # A game's name is its module's. Boards make records too, so records cannot import them.
    board: AnyBoard = import_module(f"pyboard.{game.name()}").Board._wrap(game)
    return board


def board_from_position(name: str, position: str) -> AnyBoard:
    return wrap(_core.open_game(name, position, fresh_seed()))
