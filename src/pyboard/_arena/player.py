"""What a match needs of an engine."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from pyboard import _core
from pyboard._arena.adjudication import Opinion
from pyboard._clients.transcript import Transcript

# Each seat's seconds left and increment, and then any delays for a turn and for a timeline.
Clocks = list[tuple[float, ...]]


class Answer(NamedTuple):
    turn: str  # It is empty where the engine gave none.
    opinion: Opinion | None
    seconds: float


class Player(Protocol):
    def begin(self, game: _core.Game, seed: int, transcript: Transcript) -> None:
        """Forget all earlier games. Raise Error if it cannot play this one. *seed* is the game's own."""

    def think(self, game: _core.Game, clocks: Clocks, timeout: float) -> Answer:
        """Raise ForfeitError if it fails, or is *timeout* seconds past its limit."""

    def close(self) -> None:
        """End its process, if it has one. It may still begin another game."""
