"""What every picture is made of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files

Point = tuple[float, float]
# What XML forbids, and the controls that it would let through to a terminal.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


@cache
def _artwork() -> str:
    folder = files("pyboard._web") / "static"
    drawings = re.sub(r"</?svg[^>]*>|<!--.*?-->\n", "", folder.joinpath("art.svg").read_text("utf-8"))
    return f"<style>{folder.joinpath('art.css').read_text('utf-8')}</style>{drawings}"


def document(parts: Iterable[str], box: tuple[float, float, float, float], scale: float, title: str) -> str:
    left, top, width, height = box
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img">'
        f"<title>{_as_text(title)}</title>{_artwork()}{rect('paper', *box)}{''.join(parts)}</svg>\n"
    )


def _as_text(text: str) -> str:
    return escape(_UNSAFE.sub("\ufffd", text)).replace("\r", "&#13;")


def retitled(picture: str, title: str) -> str:
    return re.sub("<title>.*?</title>", lambda _: f"<title>{_as_text(title)}</title>", picture, count=1)


def rect(style: str, left: float, top: float, width: float, height: float, radius: float = 0) -> str:
    return f'<rect class="{style}" x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}"/>'


def use(name: str, style: str, left: float, top: float) -> str:
    return f'<use href="#{name}" class="{style}" x="{left}" y="{top}"/>'


def polyline(style: str, points: Sequence[Point]) -> str:
    return f'<path class="{style}" d="M{"L".join(f"{x:.1f} {y:.1f}" for x, y in points)}"/>'


def label(text: str, centre: Point, height: float) -> str:
    """The artwork has the digits, the signs, T, L and a to j."""
    glyphs = "".join(
        use(f"glyph-{ord(each)}", "", 13 * index - 6.5 * len(text) + 1.5, -8)
        for index, each in enumerate(text)
    )
    return (
        f'<g class="label" transform="translate({centre[0]} {centre[1]}) scale({height / 16})">{glyphs}</g>'
    )
