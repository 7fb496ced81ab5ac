"""Game files: 5DPGN, Gype records and orthodox PGN, through one reader and one game tree."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from typing import IO

from pyboard import _games  # noqa: F401
from pyboard._errors import RecordError
from pyboard._records.game import Game, GameNode, MoveNotes
from pyboard._records.links import open_file_or_link
from pyboard._records.reader import each_game
from pyboard._records.views import Headers

__all__ = ["Game", "GameNode", "Headers", "MoveNotes", "read_game", "read_games"]

_Source = str | os.PathLike[str] | IO[bytes] | IO[str]


def _read(
    source: _Source, game: str | None, strict: bool, on_error: Callable[[RecordError], object] | None
) -> Generator[Game]:
    with ExitStack() as stack:
        file = (
            stack.enter_context(open_file_or_link(source))
            if isinstance(source, str | os.PathLike)
            else source
        )
        for each in each_game(file, str(getattr(file, "name", "<stream>")), game, strict):
            if not isinstance(each, RecordError):
                yield Game._of(each.core.take_record(), each.warnings)
            elif on_error is None:
                raise each
            else:
                on_error(each)


def read_games(
    source: _Source,
    *,
    game: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
    strict: bool = False,
) -> Iterator[Game]:
    """Every game in a path, an open file or a share link, one at a time.

    *game* overrides the guess at which game it is. A bad game, or a file with no game, raises RecordError.
    With *on_error* the error goes there instead, and the reading goes on. A repair is among the game's
    `warnings`, or with *strict* an error.
    """
    return _read(source, game, strict, on_error)


def read_game(source: _Source, *, game: str | None = None, strict: bool = False) -> Game:
    """The first game. Use `read_games` for the others: this reads ahead in an open file."""
    with closing(_read(source, game, strict, None)) as games:
        return next(games)
