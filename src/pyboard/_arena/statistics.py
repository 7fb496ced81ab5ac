"""Elo and the sequential probability ratio test, over groups of games that share an opening.

The test is the generalised one for a multinomial that fishtest and fastchess use, after Michel Van den Bergh.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, pvariance

_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
_Z_95 = NormalDist().inv_cdf(0.975)
# An outcome that has not been seen must not count as impossible.
_UNSEEN = 1e-3


def _elo(score: float, seats: int) -> float:
    """Against *seats* - 1 equal opponents, each of whom wins in proportion to 10 ** (Elo / 400)."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score * (seats - 1) / (1 - score))


def elo_with_error(group_scores: Sequence[float], seats: int = 2) -> tuple[float, float]:
    """The difference and half its 95% interval. Either is infinite where the games set no bound."""
    if not group_scores:
        return 0.0, math.inf
    mean = fmean(group_scores)
    reach = _Z_95 * math.sqrt(pvariance(group_scores) / len(group_scores))
    bounded = len(group_scores) > 1 and mean - reach > 0 and mean + reach < 1
    return _elo(mean, seats), (
        _elo(mean + reach, seats) - _elo(mean - reach, seats)
    ) / 2 if bounded else math.inf


def ratings(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """An Elo about a mean of 0 and half its 95% interval, from each engine's points against each other.

    This is Bradley and Terry's model. Each pairing gets one more game, a draw, so that a clean score has a
    rating. The interval takes no account of draws or pairs, and so is on the wide side.
    """
    import numpy as np

    won = np.array(points, float)
    won += 0.5 * (won + won.T > 0)
    games, strengths, spread = won + won.T, np.zeros(len(won)), np.zeros_like(won)
    for _ in range(100):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * expected.T
        spread = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-12, hermitian=True)
        step = spread @ (won - games * expected).sum(1)
        strengths += step / max(1, np.abs(step).max())
    scale = 400 / math.log(10)
    return [
        (scale * float(each), scale * _Z_95 * math.sqrt(variance))
        for each, variance in zip(strengths, np.abs(np.diag(spread)), strict=True)
    ]


def pentanomial(pair_scores: Sequence[float]) -> list[int]:
    return [pair_scores.count(each) for each in _PAIR_SCORES]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _closest_with_zero_mean(observed: Sequence[float], values: Sequence[float]) -> list[float]:
    """The likeliest distribution under which *values* average zero, by bisecting its Lagrange multiplier."""
    low, high = -1 / max(values), -1 / min(values)
    tilted = list(observed)
    for _ in range(48):
        middle = (low + high) / 2
        tilted = [share / (1 + middle * value) for share, value in zip(observed, values, strict=True)]
        low, high = (middle, high) if _dot(tilted, values) > 0 else (low, middle)
    return tilted


def _fit_logistic(observed: Sequence[float], elo: float) -> list[float]:
    expected = 1 / (1 + 10 ** (-elo / 400))
    return _closest_with_zero_mean(observed, [score - expected for score in _PAIR_SCORES])


def _fit_normalized(observed: Sequence[float], elo: float) -> list[float]:
    """The constraint (mean - 1/2) / deviation = t is not linear, so it is linearised at each estimate."""
    t = elo * math.sqrt(2) * math.log(10) / 800
    estimate = [1 / len(observed)] * len(observed)
    for _ in range(12):
        squares = [(score - _dot(estimate, _PAIR_SCORES)) ** 2 for score in _PAIR_SCORES]
        deviation = math.sqrt(_dot(estimate, squares))
        slopes = [
            score - 0.5 - t * (deviation + square / deviation) / 2
            for score, square in zip(_PAIR_SCORES, squares, strict=True)
        ]
        if not min(slopes) < 0 < max(slopes):
            break
        estimate = _closest_with_zero_mean(observed, slopes)
    return estimate


MODELS: dict[str, Callable[[Sequence[float], float], list[float]]] = {
    "normalized": _fit_normalized,
    "logistic": _fit_logistic,
}


# How far from zero a bound may lie. Much further out, the normalised fit no longer converges.
WIDEST_BOUND = {"normalized": 100, "logistic": 400}


@dataclass(frozen=True)
class Sprt:
    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    model: str = "normalized"

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, counts: Sequence[int]) -> float:
        weights = [each or _UNSEEN for each in counts]
        observed = [each / sum(weights) for each in weights]
        null, alternative = (MODELS[self.model](observed, elo) for elo in (self.elo0, self.elo1))
        return _dot(weights, [math.log(one / zero) for zero, one in zip(null, alternative, strict=True)])

    def decision(self, counts: Sequence[int]) -> str | None:
        llr = self.llr(counts)
        return "H0" if llr <= self.bounds[0] else "H1" if llr >= self.bounds[1] else None
