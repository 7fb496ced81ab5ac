"""Self-play's games as arrays."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyboard import InputError, _core
from pyboard._selfplay.game_logs import BY_BOARD, read_samples

# One game in this many is never trained on.
HELD_OUT_EVERY = 20

Array = NDArray[Any]


@dataclass
class Positions:
    """The first three have a row for each board or Gype seat, and the rest for each position."""

    tallies: Array
    rows: Array
    roles: Array
    board_counts: Array
    overview: Array
    scores: Array
    games: Array
    turns_left: Array
    played_best: Array
    results: Array
    values: Array
    targets: Array

    def __len__(self) -> int:
        return len(self.scores)

    @property
    def byte_count(self) -> int:
        return sum(getattr(self, each.name).nbytes for each in fields(self))

    @classmethod
    def read(cls, path: Path, judge: _core.Network | None = None) -> Self:
        arrays = read_samples(path, judge)
        count = len(arrays["scores"])
        if judge is None:
            arrays["values"] = np.zeros(count, np.int32)
        return cls(**arrays, targets=np.zeros(arrays["scores"].shape, np.float32))

    @classmethod
    def joined(cls, parts: Iterable[Positions]) -> Self:
        kept = [part for part in parts if len(part)]
        if not kept:
            raise InputError("these games have no position to learn from")
        if len({part.is_gype for part in kept}) > 1:
            raise InputError("one network cannot learn both 5D chess and Gype")
        return cls(*(np.concatenate([getattr(part, each.name) for part in kept]) for each in fields(cls)))

    @cached_property
    def _first_boards(self) -> Array:
        return np.cumsum(self.board_counts) - self.board_counts

    def take(self, rows: Array) -> Positions:
        counts = self.board_counts[rows]
        boards = np.repeat(self._first_boards[rows] - (np.cumsum(counts) - counts), counts)
        boards += np.arange(len(boards))
        return Positions(
            *(
                getattr(self, each.name).take(boards if each.name in BY_BOARD else rows, 0)
                for each in fields(self)
            )
        )

    def where(self, wanted: Array) -> Positions:
        return self.take(np.flatnonzero(wanted))

    @property
    def is_gype(self) -> bool:
        return self.scores.ndim == 2

    @property
    def is_finished(self) -> Array:
        return ~np.isnan(self.results[:, 0] if self.is_gype else self.results)

    @property
    def held_out(self) -> Array:
        return self.games % HELD_OUT_EVERY == 0

    @property
    def has_fair_result(self) -> Array:
        """Where the game's result is what the engine's best play made of the position."""
        return (self.played_best == 1) & self.is_finished


def sample_of(files: list[Path], byte_count: int) -> Positions:
    """Whole games that fill about so much memory, from files that are drawn at random."""
    parts = []
    for file in random.Random(0).sample(files, len(files)):
        parts.append(Positions.read(file))
        byte_count -= parts[-1].byte_count
        if byte_count <= 0:
            break
    return Positions.joined(parts)
