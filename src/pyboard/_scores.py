"""A search's score as people are shown it."""

from __future__ import annotations

from pyboard import _core


def score_sign(game: _core.Game) -> int:
    """With two seats, people expect the first seat's score rather than the mover's."""
    return -1 if game.seats() == 2 and game.seat_to_move() == 1 else 1


def score_text(score: int, mate: int | None) -> str:
    return f"#{mate}" if mate else f"{score / 100:+.2f}"
