"""An exact, fast engine for 5D chess and Table Gype."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from pyboard import _core
from pyboard._errors import (
    AmbiguousMoveError,
    Error,
    IllegalMoveError,
    InputError,
    InvalidMoveError,
    InvalidPositionError,
    LimitError,
    RecordError,
    StaleViewError,
    StoppedError,
)

if TYPE_CHECKING:
    from pyboard._engine import Engine, SearchJob
    from pyboard._protocol.loop import run_engine
    from pyboard._referee import Referee
    from pyboard._review import Review, ReviewedTurn, review
    from pyboard.records import Game, read_game, read_games

__all__ = [
    "AmbiguousMoveError",
    "Engine",
    "Error",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InvalidMoveError",
    "InvalidPositionError",
    "LimitError",
    "RecordError",
    "Referee",
    "Review",
    "ReviewedTurn",
    "SearchJob",
    "StaleViewError",
    "StoppedError",
    "get_include",
    "get_library_dir",
    "read_game",
    "read_games",
    "review",
    "run_engine",
]
__version__ = _core.version
_HOMES = {
    **dict.fromkeys(("Engine", "SearchJob"), "_engine"),
    **dict.fromkeys(("Review", "ReviewedTurn", "review"), "_review"),
    "Referee": "_referee",
    "run_engine": "_protocol.loop",
}


def get_library_dir() -> str:
    """The folder of the shared library `pyboard`, for linking against the C interface."""
    return os.path.dirname(_core.__file__)


def get_include() -> str:
    """The folder of pyboard.h."""
    return os.path.join(get_library_dir(), "include")


def __getattr__(name: str) -> object:
    # The engine must start fast, so the rest of the package loads on first use.
    from importlib import import_module

    if name in ("chess", "chess5d", "gype", "batch", "records"):
        return import_module(f"pyboard.{name}")
    if name in __all__:
        return getattr(import_module(f"pyboard.{_HOMES.get(name, 'records')}"), name)
    raise AttributeError(f"module 'pyboard' has no attribute {name!r}")
