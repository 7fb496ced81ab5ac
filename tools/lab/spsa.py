"""Simultaneous perturbation stochastic approximation, after Spall.

Each step pushes all constants at once, each in a random direction, and plays that setting against its
opposite. All then move toward the winner. Pushes and moves shrink as the run goes on.
"""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

from pyboard._seeds import derived_seed

# Spall's exponents, for how fast the moves and the pushes shrink.
_ALPHA, _GAMMA = 0.602, 0.101


class Parameter(NamedTuple):
    name: str
    start: int
    least: int
    most: int


@dataclass(frozen=True)
class Plan:
    pairs: int  # of games, in the whole run
    push: float  # at the end, as a share of a constant's range
    rate: float  # at the end: the share of a push that a constant moves for each game that a side leads by
    seed: int


class Spsa:
    def __init__(self, parameters: list[Parameter], plan: Plan) -> None:
        self._parameters, self._plan = parameters, plan
        self.values = [float(each.start) for each in parameters]
        self.pairs_played = 0

    def _directions(self, step: str) -> list[int]:
        draw = random.Random(derived_seed(self._plan.seed, step))
        return [draw.choice((-1, 1)) for _ in self._parameters]

    def _last_push(self, parameter: Parameter) -> float:
        # The two sides of a small whole number must still differ.
        return max(0.5, self._plan.push * (parameter.most - parameter.least))

    def _push_factor(self) -> float:
        return (self._plan.pairs / (self.pairs_played + 1)) ** _GAMMA

    def settings(self, step: str) -> tuple[dict[str, int], dict[str, int]]:
        """The two sides of the step with this name."""
        sides: tuple[dict[str, int], dict[str, int]] = {}, {}
        draw = random.Random(derived_seed(self._plan.seed, step, "rounding"))
        for parameter, value, direction in zip(
            self._parameters, self.values, self._directions(step), strict=True
        ):
            # Rounding at random keeps the fraction, on average.
            push, fraction = direction * self._last_push(parameter) * self._push_factor(), draw.random()
            for side, pushed in zip(sides, (value + push, value - push), strict=True):
                side[parameter.name] = min(
                    max(math.floor(pushed + fraction), parameter.least), parameter.most
                )
        return sides

    def learn(self, step: str, pair_scores: list[float]) -> None:
        """*pair_scores* are the first side's, from 0 to 1."""
        lead = sum(4 * score - 2 for score in pair_scores)
        calm = self._plan.pairs / 10
        move_factor = ((calm + self._plan.pairs) / (calm + self.pairs_played + 1)) ** _ALPHA
        move = self._plan.rate * lead * move_factor / self._push_factor()
        for place, (parameter, direction) in enumerate(
            zip(self._parameters, self._directions(step), strict=True)
        ):
            moved = self.values[place] + direction * move * self._last_push(parameter)
            self.values[place] = min(max(moved, parameter.least), parameter.most)
        self.pairs_played += len(pair_scores)
