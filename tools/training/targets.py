"""What a network should say of each position."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from training.calibration import Curve, fit_scale
from training.data import Array, Positions


def forecasts(positions: Positions, curve: Curve | None) -> Array:
    """The chances that the search gave. Gype needs no *curve*."""
    if curve is None:
        return (positions.scores / 1e6).astype(np.float32)
    return curve.chances(positions.scores)


def curve_of(sample: Positions) -> Curve | None:
    """That of the engine which played these games. Gype's scores are chances already."""
    fair = sample.has_fair_result
    return None if sample.is_gype else Curve(fit_scale(sample.scores[fair], sample.results[fair]), 1)


def _followed(positions: Positions) -> Array:
    """The rows whose next turn is the next row."""
    left, games = positions.turns_left, positions.games
    return np.flatnonzero((left[1:] == left[:-1] - 1) & (games[1:] == games[:-1]))


def _mix_with_later(
    positions: Positions, foresight: float | Array, a_turn_earlier: Callable[[Array, Array], Array]
) -> None:
    """Mix the chances in `targets` with those that follow and with the result, as TD(lambda) does.

    A result says little of one position, and a score repeats the engine's own faults. The scores of the next
    few turns are between the two. `a_turn_earlier(later, rows)` is *later* as the movers in *rows* see it.
    """
    chances = positions.targets
    left, weights = positions.turns_left, np.broadcast_to(foresight, chances.shape)
    ends = (left == 1) & positions.is_finished
    chances[ends] += weights[ends] * (positions.results[ends] - chances[ends])
    followed = _followed(positions)
    followed = followed[np.argsort(left[followed], kind="stable")]
    for rows in np.split(followed, np.flatnonzero(np.diff(left[followed])) + 1):
        chances[rows] += weights[rows] * (a_turn_earlier(chances[rows + 1], rows) - chances[rows])


def look_ahead(positions: Positions, foresight: float) -> None:
    """Turn the forecasts in the `targets` of whole games into what a network should learn."""
    if not positions.is_gype:
        _mix_with_later(positions, foresight, lambda later, _: 1 - later)
        return

    def turned(chances: Array, rows: Array, turns: int) -> Array:
        places, seats = np.arange(chances.shape[1]), positions.board_counts[rows, None]
        return np.take_along_axis(chances, np.where(places < seats, (places + turns) % seats, places), 1)

    followed = _followed(positions)
    foreseen = turned(positions.targets[followed], followed, 1)
    # It looks as many rounds ahead, however many seats there are.
    _mix_with_later(
        positions,
        foresight ** (2 / positions.board_counts[:, None]),
        lambda later, rows: turned(later, rows, -1),
    )
    # The search before a position has looked less far from it, but at every way that its dice could fall.
    positions.targets[followed + 1] = (positions.targets[followed + 1] + foreseen) / 2
