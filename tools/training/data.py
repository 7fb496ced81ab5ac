"""Self-play's games as arrays, with what a network should say of each position."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyboard import _core
from pyboard._arena.game_logs import read_samples
from training.calibration import fit_scale, sigmoid

# One game in this many is never trained on.
HELD_OUT_EVERY = 20
_BY_BOARD = ("cells", "tallies", "roles")

Array = NDArray[Any]


@dataclass
class Positions:
    """The first three have a row for each board, and the rest for each position."""

    cells: Array
    tallies: Array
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

    @classmethod
    def read(cls, path: Path, judge: _core.Network | None = None) -> Self:
        arrays = read_samples(path, judge)
        count = len(arrays["scores"])
        if judge is None:
            arrays["values"] = np.zeros(count, np.int32)
        return cls(**arrays, targets=np.zeros(count, np.float32))

    @classmethod
    def joined(cls, parts: Iterable[Positions]) -> Self:
        kept = [part for part in parts if len(part)]
        if not kept:
            raise SystemExit("these games have no position to learn from")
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
                getattr(self, each.name).take(boards if each.name in _BY_BOARD else rows, 0)
                for each in fields(self)
            )
        )

    @property
    def held_out(self) -> Array:
        return self.games % HELD_OUT_EVERY == 0

    @property
    def has_fair_result(self) -> Array:
        """Where the game's result is what the engine's best play made of the position."""
        return (self.played_best == 1) & ~np.isnan(self.results)


def set_targets(positions: Positions, foresight: float) -> None:
    """Mix each score with those that follow it and at last with the result, as TD(lambda) does.

    A result says little of one position, and a score repeats the engine's own faults. The scores of the next
    few turns are between the two. *positions* must be whole games of one engine, whose scale this finds.
    """
    fair = positions.has_fair_result
    targets = sigmoid(positions.scores / fit_scale(positions.scores[fair], positions.results[fair]))
    left = positions.turns_left
    ends = (left == 1) & ~np.isnan(positions.results)
    targets[ends] += foresight * (positions.results[ends] - targets[ends])
    followed = np.append((left[1:] == left[:-1] - 1) & (positions.games[1:] == positions.games[:-1]), False)
    for distance in range(2, int(left.max()) + 1):
        rows = np.flatnonzero(followed & (left == distance))
        targets[rows] += foresight * (1 - targets[rows + 1] - targets[rows])
    positions.targets = targets.astype(np.float32)
