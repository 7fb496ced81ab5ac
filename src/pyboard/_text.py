"""Turns the bytes of people's files into text."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import IO

from pyboard._errors import RecordError
from pyboard._names import MAX_TEXT

_CHUNK = 1 << 18
_SAMPLE = 2000
_WORD_WITHOUT_ASCII = re.compile(rb"(?<![A-Za-z])[\xa1-\xff]{3}(?![A-Za-z])")


def text_of(content: bytes, name: str) -> str:
    """Read UTF-8, UTF-16, or what a Western, Russian or Chinese Windows saves. *name* is the file's."""
    from charset_normalizer import from_bytes

    # A game is nearly all ASCII, which says nothing. Left to itself, the library takes "Réti" for Chinese.
    word = None if content.isascii() else _WORD_WITHOUT_ASCII.search(content)
    narrow = ["utf_8", "cp1251", "gb18030"] if word else ["utf_8", "cp1252"]
    is_wide = 8 * content[:200].rstrip(b"\0").count(0) > len(content[:200])
    readings = from_bytes(
        content,
        steps=1,
        chunk_size=word.end() + _SAMPLE if word else _SAMPLE,
        cp_isolation=["utf_16", *(["utf_16_le", "utf_16_be"] if is_wide else narrow)],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    if not readings:
        raise RecordError("the file is not text in an encoding that pyboard reads: save it as UTF-8.", name)
    best = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset)
    return str(best).removeprefix("\ufeff")


def lines_of(content: bytes, name: str) -> list[str]:
    return re.split(r"\r\n?|\n", text_of(content, name))


def pieces_of(file: IO[bytes] | IO[str], name: str) -> Iterator[str]:
    """The text of a file of any size, some lines at a time."""
    while piece := file.read(_CHUNK):
        if isinstance(piece, bytes):
            piece += file.readline(MAX_TEXT)  # type: ignore[operator]
            # In UTF-16, a zero may be all that is missing of the line's end.
            piece += file.read(len(piece) % 2 if b"\0" in piece else 0)  # type: ignore[operator]
            piece = text_of(piece, name)
        yield piece
