"""A Gype table, from a board's `to_dict`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pyboard._svg.canvas import Point, document, label, polyline, rect, use

_CELL = 100
_FILES = "abcdefghij"
_HOMES = {"s": (1, 9, 8, 1), "w": (0, 1, 1, 8), "n": (1, 0, 8, 1), "e": (9, 1, 1, 8)}


def _corner(cell: str) -> Point:
    return _FILES.index(cell[0]) * _CELL, (10 - int(cell[1:])) * _CELL


def _parts(view: dict[str, Any]) -> Iterator[str]:
    yield '<g class="table">'
    for index, file in enumerate(_FILES):
        yield label(file, ((index + 0.5) * _CELL, 10.3 * _CELL), 28)
        yield label(str(10 - index), (-0.32 * _CELL, (index + 0.5) * _CELL), 28)
        for row in range(10):
            if index % 9 or row % 9:
                yield rect("cell", index * _CELL, row * _CELL, _CELL, _CELL)
    for seat in view["seats"]:
        yield rect(f"home seat-{seat}", *(_CELL * each for each in _HOMES[seat]))
    for cell, (seat, face) in view["dice"].items():
        yield use(f"die-{seat}", f"die seat-{seat}", *_corner(cell))
        yield use(f"face-{'unknown' if face == '?' else face}", f"seat-{seat}", *_corner(cell))
    if move := view["last_move"]:
        for cell in move["rolled"]:
            yield rect("rolled", *_corner(cell), _CELL, _CELL, 16)
        if len(move["path"]) > 1:
            yield polyline(
                "arrow-jump", [(x + _CELL / 2, y + _CELL / 2) for x, y in map(_corner, move["path"])]
            )
    yield "</g>"


def draw(view: dict[str, Any]) -> str:
    return document(
        _parts(view), (-65, -20, 1085, 1085), 0.45, f"Table Gype, {view['seat_names'][view['seat']]} to move"
    )
