"""Share links, which hold a whole file. The core reads them."""

from __future__ import annotations

import base64
import io
import os
import zlib
from typing import IO

_MARK = "#pgn1="
# Where `pyboard serve` has the page, unless it is given another port.
_PAGE = "http://127.0.0.1:8555/"


def link_to(text: str) -> str:
    packed = zlib.compress(text.encode(errors="backslashreplace"), 9)
    return _PAGE + _MARK + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def open_file_or_link(source: str | os.PathLike[str]) -> IO[bytes]:
    if isinstance(source, str) and _MARK in source and not os.path.exists(source):
        link = io.BytesIO(os.fsencode(source))
        link.name = "<link>"
        return link
    return open(source, "rb")
