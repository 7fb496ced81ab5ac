"""Feeds a file to the core's reader."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, NamedTuple

from pyboard import _core, _names
from pyboard._errors import InputError, RecordError, quoted
from pyboard._text import pieces_of


class Reading(NamedTuple):
    """A good game, still in the core."""

    core: _core.ReadGame
    warnings: list[RecordError]


def each_game(
    file: IO[bytes] | IO[str], name: str, kind: str | None, strict: bool = False
) -> Iterator[Reading | RecordError]:
    """A file with no game gives an error."""
    if kind not in (None, *_names.GAMES):
        raise InputError(f"{quoted(str(kind))} is not a game: choose {', '.join(_names.GAMES)}")
    pieces = filter(None, pieces_of(file, name))
    reader = _core.Reader(lambda: next(pieces, ""), kind or "", strict)
    try:
        while read := reader.next():
            if error := read.error():
                yield RecordError(file=name, **error)
            else:
                yield Reading(read, [RecordError(file=name, **each) for each in read.warnings()])
    except RecordError as unreadable:
        yield unreadable
