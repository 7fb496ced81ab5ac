"""PGN has no way to write a brace in a comment or a line end in a header, so those become \\uXXXX."""

from __future__ import annotations

import re

_UNSAFE = r"\x00-\x08\x0b-\x1f\x7f\ud800-\udfff"
_IN_COMMENT = re.compile(rf"[{{}}{_UNSAFE}]|\\(?=u[0-9a-fA-F]{{4}})|\A\s|\s\Z")
_IN_HEADER = re.compile(rf'["“”„″\\\t\n{_UNSAFE}]')
_CODE = re.compile(r"\\u([0-9a-fA-F]{4})")
_HEADER_ESCAPE = re.compile(r'\\u([0-9a-fA-F]{4})|\\(["\\])')


def _encode(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def escape_comment(text: str) -> str:
    return _IN_COMMENT.sub(_encode, text)


def unescape_comment(text: str) -> str:
    return _CODE.sub(lambda match: chr(int(match[1], 16)), text.strip())


def escape_header(text: str) -> str:
    return _IN_HEADER.sub(lambda match: "\\\\" if match[0] == "\\" else _encode(match), text)


def unescape_header(text: str) -> str:
    return _HEADER_ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), text)
