"""From a picture to pixels."""

from __future__ import annotations

from xml.etree import ElementTree

from pyboard._errors import missing_extra

# Twice the picture's own size is sharp on a phone. Chats refuse or shrink much more than so many pixels.
_ZOOM = 2
_MOST_PIXELS = 16_000_000
_LONGEST_SIDE = 10_000


def png_of(picture: str) -> bytes:
    try:
        import resvg_py
    except ImportError:
        raise missing_extra("png") from None
    root = ElementTree.fromstring(picture)
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    zoom = min(_ZOOM, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
    return bytes(resvg_py.svg_to_bytes(svg_string=picture, width=int(zoom * width), skip_system_fonts=True))
