"""A Gype table, from a board's `to_dict`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pyboard._svg.canvas import Point, document, label, polyline, rect, use

_CELL = 100
_FILES = "abcdefghij"


def _parts(view: dict[str, Any], flip: bool, arrows: list[list[str]]) -> Iterator[str]:
    def corner(cell: str) -> Point:
        column, row = _FILES.index(cell[0]), 10 - int(cell[1:])
        return ((9 - column) * _CELL, (9 - row) * _CELL) if flip else (column * _CELL, row * _CELL)

    def along(style: str, path: list[str]) -> str:
        if len(path) == 1:
            return rect("rolled", *corner(path[0]), _CELL, _CELL, 16)
        return polyline(style, [(x + _CELL / 2, y + _CELL / 2) for x, y in map(corner, path)])

    yield '<g class="table">'
    for index, file in enumerate(_FILES):
        x, y = corner(f"{file}{index + 1}")
        yield label(file, (x + _CELL / 2, 10.3 * _CELL), 28)
        yield label(str(index + 1), (-0.32 * _CELL, y + _CELL / 2), 28)
        yield from (
            rect("cell", index * _CELL, row * _CELL, _CELL, _CELL)
            for row in range(10)
            if index % 9 or row % 9
        )
    for seat in view["seats"]:
        yield from (
            rect(f"home seat-{seat}", *corner(cell), _CELL, _CELL) for cell in view["zones"][seat]["home"]
        )
    for cell, (seat, face) in view["dice"].items():
        x, y = corner(cell)
        # A die's outline points toward its goal.
        turned = f'<g transform="rotate({180 * flip} {x + _CELL / 2} {y + _CELL / 2})">'
        yield turned + use(f"die-{seat}", f"die seat-{seat}", x, y) + "</g>"
        yield use(f"face-{'unknown' if face == '?' else face}", f"seat-{seat}", x, y)
    if move := view["last_move"]:
        yield from (along("rolled", [cell]) for cell in move["rolled"])
        if len(move["path"]) > 1:
            yield along("arrow-jump", move["path"])
    yield from (along("arrow-hint", path) for path in arrows)
    yield "</g>"


def draw(view: dict[str, Any], flip: bool, arrows: list[list[str]]) -> str:
    title = f"Table Gype, {view['seat_names'][view['seat']]} to move"
    return document(_parts(view, flip, arrows), (-65, -20, 1085, 1085), 0.45, title)
