"""What setting up a position shares between the games."""

from __future__ import annotations

import json
from typing import Any, Generic, TypeVar

from pyboard import _core
from pyboard._board import BaseBoard
from pyboard._seeds import with_fresh_dice

BoardT = TypeVar("BoardT", bound=BaseBoard[Any, Any])


class BaseSetup(Generic[BoardT]):
    _BOARD: type[BoardT]

    def __init__(self, fen: str = "") -> None:
        self._setup = _core.Setup(self._BOARD._NAME, fen)

    def set(self, name: str, value: str) -> None:
        self._setup.set(name, value)

    def fen(self) -> str:
        return self._setup.fen()

    def to_dict(self) -> dict[str, Any]:
        """Everything that an editor draws, as plain values for `json.dumps`."""
        view: dict[str, Any] = json.loads(self._setup.view())
        return view

    def problem(self) -> str | None:
        """What keeps it from being played, if anything does."""
        problem: str | None = self.to_dict()["problem"]
        return problem

    def warnings(self) -> list[str]:
        """What is odd about it, but allowed."""
        return list(self.to_dict()["warnings"])

    def board(self) -> BoardT:
        """A new board that starts here. Raises InvalidPositionError while there is a problem."""
        return self._BOARD._wrap(with_fresh_dice(self._setup.open()))
