"""From any game to its board."""

from __future__ import annotations

from pyboard import _core, chess, chess5d, gype  # noqa: F401
from pyboard._board_types import AnyBoard, wrap
from pyboard._seeds import fresh_seed

__all__ = ["AnyBoard", "board_from_position", "wrap"]


def board_from_position(name: str, position: str) -> AnyBoard:
    return wrap(_core.open_game(name, position, fresh_seed()))
