"""Finds the first position in which another engine's perft differs from ours."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from pyboard import _core, _names
from pyboard._errors import InputError
from pyboard._perft.deep_perft import outcomes
from pyboard._perft.other_engine import OtherEngine


@dataclass
class Comparison:
    position: str
    depth: int
    ours: int
    theirs: int
    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    # Its counts of these differ, but not once it is given the position after them.
    miscounted: list[str] = field(default_factory=list)

    @property
    def agree(self) -> bool:
        return self.ours == self.theirs and not (self.missing or self.extra or self.miscounted)


def _identity(game: _core.Game, turn: str) -> Hashable:
    """Equal for all spellings of one turn, and None for an illegal one."""
    try:
        if isinstance(game, _core.Gype):
            move = game.parse_move(turn)
            return move.path[0], move.path[-1], tuple(move.rolled)
        after = game.clone()
        after.push_turn(turn.removesuffix("submit").strip(" ,"))
    except InputError:
        return None
    return frozenset(after.history()[len(game.history()) :]), after.key()


@dataclass(frozen=True)
class Bisection:
    other: OtherEngine
    rolls: bool
    threads: int
    megabytes: int

    def compare(self, game: _core.Game, depth: int) -> Comparison:
        ours, our_rows = _names.divided(game, depth, self.threads, self.megabytes, self.rolls)
        theirs, their_rows = self.other.divide(game, depth, self.rolls, ours)
        here = Comparison(game.position(), depth, ours, theirs)
        # An engine that gives only totals is asked about each turn.
        suspects = [] if here.agree else [turn for turn, _ in our_rows]
        if their_rows:
            unmatched = {_identity(game, turn): (turn, count) for turn, count in our_rows}
            for turn, count in their_rows:
                if not (own := unmatched.pop(_identity(game, turn), None)):
                    here.extra.append(turn)
                elif own[1] != count:
                    here.miscounted.append(own[0])
            here.missing = [turn for turn, _ in unmatched.values()]
            suspects = [] if here.missing or here.extra else here.miscounted
        elif suspects and depth > 1 and not (shallow := self.compare(game, 1)).agree:
            return shallow
        for turn in suspects if depth > 1 else ():
            for outcome in outcomes(game, turn, self.rolls):
                child = game.clone()
                child.push_turn(outcome)
                if not (deeper := self.compare(child, depth - 1)).agree:
                    return deeper
        if here.missing or here.extra:
            here.miscounted = []
        return here
