"""How scores and results belong together."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# As in src/core/search/chances.h.
SCORE_OF_UNIT_ODDS = 247
MOST_DRAWS = 0.5
# From so many nodes on, the curve of chances stays the same.
LONG_SEARCH = 50_000
# A score past this says that a mate is near, and nothing of the scale.
_ORDINARY = 2000


def sigmoid(odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(odds / 2)


class Curve(NamedTuple):
    """The logarithm of the odds is (score / scale) ** power."""

    scale: float
    power: float

    def chances(self, scores: Array) -> Array:
        return sigmoid(np.sign(scores) * np.abs(scores / self.scale) ** self.power)


def search_curve(nodes: int) -> Curve:
    """That of a search of so many nodes, as in src/core/chess5d/play/node.h."""
    shortness = LONG_SEARCH / min(max(nodes, 1), LONG_SEARCH)
    return Curve(scale=min(150 * shortness**0.1, SCORE_OF_UNIT_ODDS), power=0.85)


def fit_curve(scores: Array, results: Array) -> Curve:
    """The likeliest curve on a grid, which is as fine as games can tell."""
    ordinary = np.abs(scores) < _ORDINARY
    scores, results = scores[ordinary], results[ordinary]

    def likelihood(curve: Curve) -> float:
        chances = curve.chances(scores).clip(1e-9, 1 - 1e-9)
        return float(results @ np.log(chances) + (1 - results) @ np.log1p(-chances))

    grid = (Curve(scale, twentieths / 20) for scale in range(50, 510, 10) for twentieths in range(10, 25))
    return max(grid, key=likelihood)


def fit_scale(scores: Array, results: Array) -> float:
    """The score at which the odds are e to 1, by maximum likelihood."""
    ordinary = np.abs(scores) < _ORDINARY
    scores, results = scores[ordinary], results[ordinary]
    low, high = 1.0, 100.0 * SCORE_OF_UNIT_ODDS
    while high / low > 1.001:
        middle = (low * high) ** 0.5
        too_sure = (sigmoid(scores / middle) - results) @ scores > 0
        low, high = (middle, high) if too_sure else (low, middle)
    return high


def fit_draws(chances: Array, results: Array) -> float:
    """The share of draws in level games, where it falls off as p(1 - p) does."""
    levelness = float(np.sum(4 * chances * (1 - chances)))
    return min(MOST_DRAWS, int(np.sum(results == 0.5)) / max(levelness, 1))


def tenths(chances: Array, results: Array) -> list[tuple[int, float, float]]:
    """For each tenth of the range that has positions: how many, their mean chance and their mean result."""
    bins = np.minimum(9, (10 * chances).astype(int))
    return [
        (int(np.sum(bins == each)), float(chances[bins == each].mean()), float(results[bins == each].mean()))
        for each in np.unique(bins)
    ]
