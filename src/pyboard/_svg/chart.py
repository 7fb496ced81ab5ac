"""A curve over 1, 2, 3 and so on: the score over a game, or the Elo over a match."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyboard._svg.canvas import Point, document, label, polyline

_WIDTH, _HEIGHT = 720, 280


def _tick(extent: float) -> int:
    """A whole step that divides *extent* into a few parts."""
    power = 10 ** max(0, math.floor(math.log10(max(extent, 1) / 4)))
    return next(int(step * power) for step in (1, 2, 5, 10) if extent / (step * power) <= 6)


def draw(values: Sequence[float], title: str, errors: Sequence[float] = ()) -> str:
    reach = max([1.0, *map(abs, values)]) * 1.1
    count = max(len(values), 1)

    def point(number: float, value: float) -> Point:
        return number / count * _WIDTH, (1 - max(-reach, min(value, reach)) / reach) * _HEIGHT / 2

    parts = [
        polyline("axis", [point(0, reach), point(0, -reach)]),
        polyline("axis", [point(0, 0), point(count, 0)]),
    ]
    step = _tick(2 * reach)
    for value in range(-(int(reach) // step) * step, int(reach) + 1, step):
        parts.append(label(f"{value:+}" if value else "0", (-30, point(0, value)[1]), 11))
    for number in range(0, count + 1, _tick(count)):
        parts.append(label(str(number), (point(number, 0)[0], _HEIGHT + 16), 11))
    if errors:
        pairs = list(enumerate(zip(values, errors, strict=True), 1))
        upper = [point(number, value + error) for number, (value, error) in pairs]
        parts.append(
            polyline("band", upper + [point(number, value - error) for number, (value, error) in pairs[::-1]])
        )
    if values:
        parts.append(polyline("curve", [point(number, value) for number, value in enumerate(values, 1)]))
    return document(parts, (-60, -15, _WIDTH + 85, _HEIGHT + 50), 1, title)
