"""A multiverse, from a board's `to_dict`: timelines are rows, and time runs to the right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from pyboard._svg.canvas import Point, document, label, polyline, rect, use

_SQUARE = 100

Arrow = Sequence[Sequence[int]]


class _Board:
    def __init__(self, files: int, ranks: int, flip: bool) -> None:
        self.width, self.height, self._flip = files * _SQUARE, ranks * _SQUARE, flip

    def corner(self, square: int) -> Point:
        x, y = square % 8 * _SQUARE, self.height - (square // 8 + 1) * _SQUARE
        return (self.width - _SQUARE - x, self.height - _SQUARE - y) if self._flip else (x, y)

    def centre(self, square: int) -> Point:
        x, y = self.corner(square)
        return x + _SQUARE / 2, y + _SQUARE / 2

    def frame(self, style: str, margin: int) -> str:
        return rect(style, -margin, -margin, self.width + 2 * margin, self.height + 2 * margin, margin / 2)

    def parts(self, squares: str) -> Iterator[str]:
        # The pattern is anchored so that a1 is dark on a board of any height.
        turned = f"translate({self.width} 0) rotate(180)" if self._flip else f"translate(0 {self.height})"
        area = f'y="{-self.height}" width="{self.width}" height="{self.height}" transform="{turned}"'
        yield f'<rect {area} fill="url(#squares)"/>'
        for square, letter in enumerate(squares):
            if letter != ".":
                yield use(
                    f"piece-{letter.upper()}", "white" if letter.isupper() else "black", *self.corner(square)
                )


def _plies_of(timeline: dict[str, Any]) -> range:
    return range(timeline["first"], timeline["first"] + len(timeline["boards"]))


def _arrow_of(check: Arrow, boards: set[tuple[int, int]]) -> Arrow:
    """A check within one board looks the same before the pass, and then needs no board of its own."""
    ends = [check[0], check[-1]]
    if ends[0][:2] == ends[1][:2] and (ends[0][0], ends[0][1]) not in boards:
        return [[line, ply - 1, square] for line, ply, square in ends]
    return ends


class _Picture:
    def __init__(self, view: dict[str, Any], flip: bool, boards: int | None, arrows: list[Arrow]) -> None:
        self._view, self._layout, self._way = view, view["layout"], -1 if flip else 1
        self._board = _Board(view["size"][0], view["size"][1], flip)
        every = {(each["line"], ply) for each in view["timelines"] for ply in _plies_of(each)}
        latest = {
            (each["line"], ply) for each in view["timelines"] for ply in _plies_of(each)[-(boards or 0) :]
        }
        checks = [_arrow_of(each, every) for each in view["checks"]]
        # A crop keeps the boards of a check and of an arrow, and closes up the columns that it leaves empty.
        ends = {(line, ply) for arrow in (*checks, *arrows) for line, ply, _ in arrow}
        self._shown = latest | (ends & (every | set(map(tuple, view["phantoms"]))))
        plies = sorted({ply for _, ply in self._shown})
        self._columns = {ply: column for column, ply in enumerate(plies, plies[0])}
        jumps = [move for move in view["moves"] if move[0][:2] != move[1][:2]]
        self._arrows = {"arrow-jump": jumps, "arrow-check": checks, "arrow-hint": arrows}

    def _corner(self, line: int, ply: int) -> Point:
        gap = self._layout["gap"]
        return self._columns[ply] * (self._board.width + gap), self._way * line * (self._board.height + gap)

    def _middle(self, line: int, ply: int) -> Point:
        left, top = self._corner(line, ply)
        return left + self._board.width / 2, top + self._board.height / 2

    def _centre(self, spot: Sequence[int]) -> Point:
        (left, top), (x, y) = self._corner(spot[0], spot[1]), self._board.centre(spot[2])
        return left + x, top + y

    def _shown_of(self, timeline: dict[str, Any]) -> list[int]:
        return [ply for ply in _plies_of(timeline) if (timeline["line"], ply) in self._shown]

    def _ribbon(self, timeline: dict[str, Any]) -> str:
        line, plies, parent = timeline["line"], self._shown_of(timeline), timeline["parent"]
        x, y = self._middle(line, plies[0])
        if parent and plies[0] == timeline["first"] and tuple(parent) in self._shown:
            from_x, from_y = self._middle(*parent)
            start = f"M{from_x} {from_y}C{x} {from_y} {from_x} {y} {x} {y}"
        else:
            # A stub shows that the timeline has a past that is cut off.
            is_cut = parent or plies[0] > timeline["first"]
            start = f"M{x - (self._board.width / 2 + 0.7 * self._layout['gap'] if is_cut else 0)} {y}"
        return f'<path class="timeline" d="{start}H{self._middle(line, plies[-1])[0]}"/>'

    def _boards(self, timeline: dict[str, Any]) -> str:
        parts = []
        for ply in self._shown_of(timeline):
            playable = ply == _plies_of(timeline)[-1] and timeline["playable"]
            parts.append('<g transform="translate({} {})">'.format(*self._corner(timeline["line"], ply)))
            if playable:
                parts.append(
                    self._board.frame(
                        "required" if timeline["required"] else "optional", self._layout["ring"]
                    )
                )
            margin = self._layout["playable_frame" if playable else "frame"]
            parts.append(self._board.frame("frame-black" if ply % 2 else "frame-white", margin))
            parts += [*self._board.parts(timeline["boards"][ply - timeline["first"]]), "</g>"]
        if (phantom := (timeline["line"], _plies_of(timeline).stop)) in self._shown:
            parts.append('<g class="phantom" transform="translate({} {})">'.format(*self._corner(*phantom)))
            frame = self._board.frame(
                "frame-black" if phantom[1] % 2 else "frame-white", self._layout["frame"]
            )
            parts += [frame, *self._board.parts(timeline["boards"][-1]), "</g>"]
        return "".join(parts)

    def svg(self) -> str:
        view, board, gap = self._view, self._board, self._layout["gap"]
        xs, ys = zip(*(self._corner(*each) for each in self._shown), strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs) + board.width + gap, max(ys) + board.height + gap
        present = self._middle(0, view["present"])[0]
        parts = [rect("present", present - board.width / 4, top - 280, board.width / 2, bottom - top + 280)]
        for draw_row in (self._ribbon, self._boards):
            parts += (
                f'<g class="{"" if each["active"] else "inactive"}">{draw_row(each)}</g>'
                for each in view["timelines"]
            )
        parts += (label(f"T{ply // 2}", (self._middle(0, ply)[0], top - 175), 110) for ply in self._columns)
        for timeline, name in zip(view["timelines"], view["timeline_names"], strict=True):
            middle = self._middle(timeline["line"], view["present"])[1]
            parts.append(label(f"L{name}" if name[0] in "+-0" else f"L+{name}", (left - 330, middle), 110))
        for style, arrows in self._arrows.items():
            whole = (each for each in arrows if all((line, ply) in self._shown for line, ply, _ in each))
            parts += (polyline(style, list(map(self._centre, each))) for each in whole)
        box = (left - 540, top - 280, right - left + 480, bottom - top + 220)
        return document(parts, box, 0.22, f"5D chess, {view['turn']} to move")


def draw(view: dict[str, Any], flip: bool, boards: int | None, arrows: list[Arrow]) -> str:
    return _Picture(view, flip, boards, arrows).svg()


def draw_orthodox(squares: str, flip: bool, arrows: list[list[str]]) -> str:
    board = _Board(8, 8, flip)
    ends = (
        [board.centre(ord(file) - ord("a") + 8 * (int(rank) - 1)) for file, rank in map(tuple, each)]
        for each in arrows
    )
    parts = [*board.parts(squares), *(polyline("arrow-hint", each) for each in ends)]
    return document(parts, (-20, -20, 840, 840), 0.45, "Chess")
