"""A multiverse, from a board's `to_dict`: timelines are rows, and time runs to the right."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pyboard._svg.canvas import Point, document, label, polyline, rect, use

_SQUARE = 100
_GAP = 190


def _board(squares: str, files: int, ranks: int) -> Iterator[str]:
    # The pattern is anchored so that a1 is dark on a board of any height.
    width, height = files * _SQUARE, ranks * _SQUARE
    area = f'y="{-height}" width="{width}" height="{height}" transform="translate(0 {height})"'
    yield f'<rect {area} fill="url(#squares)"/>'
    for index, letter in enumerate(squares):
        if letter != ".":
            colour = "white" if letter.isupper() else "black"
            yield use(
                f"piece-{letter.upper()}", colour, index % 8 * _SQUARE, (ranks - 1 - index // 8) * _SQUARE
            )


class _Layout:
    def __init__(self, view: dict[str, Any]) -> None:
        self.view = view
        self.files, self.ranks = view["size"]
        self.width, self.height = self.files * _SQUARE, self.ranks * _SQUARE

    def corner(self, line: int, ply: int) -> Point:
        return ply * (self.width + _GAP), line * (self.height + _GAP)

    def middle(self, line: int, ply: int) -> Point:
        left, top = self.corner(line, ply)
        return left + self.width / 2, top + self.height / 2

    def centre(self, spot: list[int]) -> Point:
        line, ply, square = spot
        left, top = self.corner(line, ply)
        return left + (square % 8 + 0.5) * _SQUARE, top + (self.ranks - 0.5 - square // 8) * _SQUARE

    def ribbon(self, timeline: dict[str, Any]) -> str:
        line, first = timeline["line"], timeline["first"]
        x, y = self.middle(line, first)
        start = f"M{x} {y}"
        if timeline["parent"]:
            from_x, from_y = self.middle(*timeline["parent"])
            start = f"M{from_x} {from_y}C{x} {from_y} {from_x} {y} {x} {y}"
        end = self.middle(line, first + len(timeline["boards"]) - 1)[0]
        return f'<path class="timeline" d="{start}H{end}"/>'

    def boards(self, timeline: dict[str, Any]) -> Iterator[str]:
        last = timeline["first"] + len(timeline["boards"]) - 1
        for ply, squares in enumerate(timeline["boards"], timeline["first"]):
            yield '<g transform="translate({} {})">'.format(*self.corner(timeline["line"], ply))
            playable = ply == last and timeline["playable"]
            if playable:
                yield self._frame("required" if timeline["required"] else "optional", 66)
            yield self._frame("frame-black" if ply % 2 else "frame-white", 50 if playable else 14)
            yield from _board(squares, self.files, self.ranks)
            yield "</g>"

    def _frame(self, style: str, margin: int) -> str:
        return rect(style, -margin, -margin, self.width + 2 * margin, self.height + 2 * margin, margin / 2)

    def arrows(self) -> Iterator[str]:
        for source, target in self.view["moves"]:
            if source[:2] != target[:2]:
                yield polyline("arrow-jump", [self.centre(source), self.centre(target)])
        lasts = {each["line"]: each["first"] + len(each["boards"]) - 1 for each in self.view["timelines"]}
        for path in self.view["checks"]:
            # A check runs over boards that only a pass would make, so it is drawn on the boards before them.
            ends = [[line, min(ply, lasts[line]), square] for line, ply, square in (path[0], path[-1])]
            yield polyline("arrow-check", [self.centre(spot) for spot in ends])


def _line_label(name: str) -> str:
    return f"L{name}" if name[0] in "+-0" else f"L+{name}"


def draw(view: dict[str, Any]) -> str:
    layout = _Layout(view)
    timelines = view["timelines"]
    plies = range(
        min(each["first"] for each in timelines),
        max(each["first"] + len(each["boards"]) for each in timelines),
    )
    left, top = layout.corner(timelines[0]["line"], plies.start)
    right, bottom = layout.corner(timelines[-1]["line"] + 1, plies.stop)
    present = layout.middle(0, view["present"])[0]
    parts = [rect("present", present - layout.width / 4, top - 280, layout.width / 2, bottom - top + 280)]
    for draw_row in (layout.ribbon, lambda timeline: "".join(layout.boards(timeline))):
        parts += (
            f'<g class="{"" if each["active"] else "inactive"}">{draw_row(each)}</g>' for each in timelines
        )
    parts += (label(f"T{ply // 2}", (layout.middle(0, ply)[0], top - 175), 110) for ply in plies)
    parts += (
        label(_line_label(name), (left - 300, layout.middle(each["line"], 0)[1]), 110)
        for each, name in zip(timelines, view["timeline_names"], strict=True)
    )
    box = (left - 540, top - 280, right - left + 480, bottom - top + 220)
    return document([*parts, *layout.arrows()], box, 0.22, f"5D chess, {view['turn']} to move")


def draw_orthodox(squares: str) -> str:
    return document(_board(squares, 8, 8), (-20, -20, 840, 840), 0.45, "Chess")
