"""Orthodox chess, for ordinary GUIs and published perft tables. Moves are UCI text such as "e2e4"."""

from __future__ import annotations

from collections.abc import Iterable

from pyboard import _core
from pyboard._board import COLORS, BaseBoard, Color, LegalTurns, Line, Outcome, SearchResult, Solution

__all__ = ["Board", "Color", "Line", "Outcome", "SearchResult", "Solution"]


class Board(BaseBoard[_core.Chess, str]):
    """A third repetition or fifty quiet moves is a draw at once, with no claim."""

    _NAME = "chess"

    def __init__(self) -> None:
        self._game = self.from_position("startpos")._game

    @property
    def turn(self) -> Color:
        return COLORS[self._game.seat_to_move()]

    @property
    def legal_moves(self) -> LegalTurns[str]:
        return self.legal_turns

    @property
    def move_stack(self) -> list[str]:
        return self._game.history()

    def push(self, move: str) -> None:
        self._game.push(move)

    def push_san(self, text: str) -> str:
        move = self.parse_san(text)
        self.push(move)
        return move

    def pop(self) -> str:
        history = self._game.history()
        self._game.pop()
        return history[-1]

    def parse_san(self, text: str) -> str:
        return self._game.parse_san(text)

    def san(self, move: str) -> str:
        """Without a mark for check."""
        return self._game.san(move, False)

    def svg(self, *, flip: bool = False, boards: int | None = None, arrows: Iterable[object] = ()) -> str:
        from pyboard._svg.multiverse import draw_orthodox

        return draw_orthodox(self._game.squares(), flip, self._paths(arrows))

    def _turn_from_text(self, text: str) -> str:
        return text

    def _seat(self, index: int) -> str:
        return COLORS[index]
