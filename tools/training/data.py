"""Self-play's games as arrays, with what a network should say of each position."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyboard import _core
from pyboard._arena.game_logs import BY_BOARD, read_samples

# One game in this many is never trained on.
HELD_OUT_EVERY = 20

Array = NDArray[Any]


@dataclass
class Positions:
    """The first four have a row for each board or Gype seat, and the rest for each position."""

    cells: Array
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
            raise SystemExit("these games have no position to learn from")
        if len({part.is_gype for part in kept}) > 1:
            raise SystemExit("one network cannot learn both 5D chess and Gype")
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


def look_ahead(
    positions: Positions,
    chances: Array,
    foresight: float | Array,
    a_turn_earlier: Callable[[Array, Array], Array],
) -> None:
    """Set the targets: mix the chances with those that follow and with the result, as TD(lambda) does.

    A result says little of one position, and a score repeats the engine's own faults. The scores of the next
    few turns are between the two. `a_turn_earlier(later, rows)` is *later* as the movers in *rows* see it.
    """
    left, weights = positions.turns_left, np.broadcast_to(foresight, chances.shape)
    ends = (left == 1) & positions.is_finished
    chances[ends] += weights[ends] * (positions.results[ends] - chances[ends])
    followed = np.flatnonzero((left[1:] == left[:-1] - 1) & (positions.games[1:] == positions.games[:-1]))
    followed = followed[np.argsort(left[followed], kind="stable")]
    for rows in np.split(followed, np.flatnonzero(np.diff(left[followed])) + 1):
        chances[rows] += weights[rows] * (a_turn_earlier(chances[rows + 1], rows) - chances[rows])
    positions.targets = chances.astype(np.float32)
