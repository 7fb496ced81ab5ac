"""Pairs of games between two settings of the inner engine. They keep no records."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from pyboard import _core
from pyboard._arena.adjudication import Adjudication
from pyboard._arena.games import Fixture, Terms, games_a_task, play_games
from pyboard._arena.limits import Contestant, Limits
from pyboard._arena.openings import pool, pool_positions
from pyboard._clients.client import INNER, EngineSpec
from pyboard._clients.transcript import Transcript
from pyboard._seeds import derived_seed, fresh_seed
from pyboard._selfplay.mixed_starts import gype_starts
from pyboard._workers.workers import Workers

# Four seats of Gype take long to finish a race.
MAX_TURNS = {"chess5d": 200, "gype": 600}
# A lead of six pawns that both sides see wins 97 games in 100, and to stop there saves a third of the time.
_ADJUDICATION = {"chess5d": Adjudication(win=(600, 1), draw=None)}

Sides = tuple[Contestant, Contestant]


def contestant(name: str, limits: Limits, options: dict[str, int], network: bytes | None) -> Contestant:
    settings = tuple((option, str(value)) for option, value in options.items())
    return Contestant(EngineSpec(name, (INNER,), "ugi", settings), limits, network=network)


@dataclass(frozen=True)
class Pairs:
    """A numbered series of openings. In a pair of games, each side has every other seat once."""

    game: str
    seed: int
    timelines: tuple[int, int] | None = None

    @cached_property
    def _pool(self) -> list[str]:
        if self.timelines is None:
            return pool_positions(self.seed)
        return [start.position() for start in pool(self.seed).with_timelines(*self.timelines).starts]

    def _opening(self, pair: int) -> str:
        if self.game == "gype":
            return next(gype_starts(derived_seed(self.seed, pair)))
        return self._pool[pair % len(self._pool)]

    def _fixtures(self, pair: int, sides: Sides) -> Iterator[Fixture]:
        opening = self._opening(pair)
        seats = _core.open_game(self.game, opening).seats() if self.game == "gype" else 2
        for shift in range(2):
            seated = [sides[(seat + shift) % 2] for seat in range(seats)]
            yield Fixture(self.game, opening, derived_seed(self.seed, pair, "dice"), seated, None)

    def play(
        self, tasks: Iterable[tuple[str, range, Sides]], workers: Workers
    ) -> Generator[tuple[str, list[float]]]:
        """Each task's name, and the first side's score from 0 to 1 in each of the pairs that it numbers."""
        terms, run = Terms(MAX_TURNS[self.game], 0, _ADJUDICATION.get(self.game)), fresh_seed()
        jobs = (
            (
                name,
                (Transcript(), [each for pair in pairs for each in self._fixtures(pair, sides)], terms, run),
            )
            for name, pairs, sides in tasks
        )
        with closing(workers.run(play_games, jobs)) as finished:
            for name, results in finished:
                # A race that nobody wins counts as a draw, however many seats a side has.
                points = [
                    sum(result["points"][game % 2 :: 2]) if 1 in result["points"] else 0.5
                    for game, result in enumerate(results)
                ]
                yield (
                    name,
                    [(first + second) / 2 for first, second in zip(points[::2], points[1::2], strict=True)],
                )


def stretches(total: int, sides: Sides, is_done: Callable[[str], bool]) -> Iterator[tuple[str, range]]:
    """The tasks that are left of *total* pairs, each named by its first."""
    size = max(1, games_a_task(list(sides)) // 2)
    for first in range(0, total, size):
        if not is_done(str(first)):
            yield str(first), range(first, min(first + size, total))
