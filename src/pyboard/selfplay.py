"""Reads the training data that `pyboard selfplay` writes."""

from __future__ import annotations

import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyboard._errors import InputError

__all__ = ["Shard", "load"]

_VERSION = 1
_COLUMNS: dict[str, Any] = {
    "observations": np.int8,
    "moves": np.str_,
    "actions": np.int32,
    "action_ends": np.int64,
    "scores": np.int32,
    "results": np.float32,
    "seats": np.int8,
    "games": np.int32,
    "starts": np.str_,
    "truncated": np.bool_,
}


@dataclass(frozen=True, eq=False)
class Shard:
    """Arrays have a row for each turn, but for `actions`, and for `starts` and `truncated`, by game.

    Scores and results are the mover's.
    """

    game: str
    observations: NDArray[np.int8]
    moves: NDArray[np.str_]
    actions: NDArray[np.int32]
    action_ends: NDArray[np.int64]
    scores: NDArray[np.int32]
    results: NDArray[np.float32]
    seats: NDArray[np.int8]
    games: NDArray[np.int32]
    starts: NDArray[np.str_]
    truncated: NDArray[np.bool_]

    def actions_of(self, row: int) -> NDArray[np.int32]:
        """The actions that play one row's turn."""
        row = range(len(self.moves))[row]
        return self.actions[self.action_ends[row - 1] if row else 0 : self.action_ends[row]]


def _read(path: Path) -> Shard:
    with open(path, "rb") as file:
        try:
            arrays = np.load(file, allow_pickle=False)
            version = int(arrays["version"])
            if version == _VERSION:
                return Shard(str(arrays["game"]), **{name: arrays[name] for name in _COLUMNS})
        except (ValueError, LookupError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path} is not a whole shard: {error}") from None
    raise InputError(f"{path}: the shard's version {version} is unknown to this one: upgrade pyboard")


def load(path: str | os.PathLike[str]) -> Iterator[Shard]:
    """One shard, or each one in a folder, in order."""
    files = sorted(Path(path).glob("shard-*.npz")) if Path(path).is_dir() else [Path(path)]
    if not files:
        raise InputError(f"{os.fspath(path)} holds no shard")
    return map(_read, files)
