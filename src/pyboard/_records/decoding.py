"""From a file as people save it to text with plain line ends."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from typing import IO

CHUNK = 1 << 18


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("pyboard-windows-1252", _as_windows_1252)


def _decoder(head: bytes) -> codecs.IncrementalDecoder:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    # Without a mark, UTF-16 shows in the zero byte that each ASCII character has.
    elif head[1:200:2].count(0) > len(head[:200]) // 4:
        encoding = "utf-16-le"
    elif head[0:200:2].count(0) > len(head[:200]) // 4:
        encoding = "utf-16-be"
    else:
        return codecs.getincrementaldecoder("utf-8-sig")("pyboard-windows-1252")
    return codecs.getincrementaldecoder(encoding)("replace")


def text_chunks(file: IO[bytes] | IO[str]) -> Iterator[str]:
    chunk = file.read(CHUNK)
    decoder = io.IncrementalNewlineDecoder(
        _decoder(chunk) if isinstance(chunk, bytes) else None, translate=True
    )
    while chunk:
        last, chunk = chunk, file.read(CHUNK)
        yield decoder.decode(last, final=not chunk)
