"""A Python function in the place of the search."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyboard import _core
from pyboard._errors import Error, printable
from pyboard._names import turn_text


class Chooser:
    def __init__(self, choose: Callable[[Any], object], name: str | None) -> None:
        self._choose = choose
        self.name = printable(name or str(getattr(choose, "__name__", "a function")))

    def turn_in(self, game: _core.Game) -> str | None:
        """In the protocol's spelling, or None when there is no legal turn."""
        # The plain engine needs no boards, and must start fast.
        from pyboard._games import wrap

        if not game.turns().take(1):
            return None
        try:
            chosen = self._choose(wrap(game.clone()))
        except (Exception, SystemExit) as error:
            import traceback

            traceback.print_exc()
            raise Error(f"{self.name} raised {error!r}") from None
        played = game.clone()
        played.push_turn(turn_text(chosen))
        words = played.history()[len(game.history()) :]
        # Only the referee rolls dice.
        return " ".join(game.without_rolls(word) for word in words if word != "submit")
