"""A match: groups of games with one opening and one dice seed, in which the engines rotate."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from pyboard import _core
from pyboard._arena.client import EngineSpec
from pyboard._arena.journal import open_journal
from pyboard._arena.openings import derived_seed, openings
from pyboard._arena.referee import GameResult, Limits, play_game
from pyboard._arena.statistics import Sprt, elo_with_error, pentanomial
from pyboard._arena.workers import Workers
from pyboard._errors import InputError
from pyboard._files import write_whole


@dataclass(frozen=True)
class Match:
    engines: list[EngineSpec]
    starts: list[_core.Game]
    random_openings: bool
    games: int
    seed: int
    limits: Limits
    sprt: Sprt | None

    @property
    def seats(self) -> int:
        return self.starts[0].seats()

    def settings(self) -> dict[str, Any]:
        positions = "\n".join(start.position() for start in self.starts)
        return {
            "game": self.starts[0].name(),
            "engines": [asdict(engine) for engine in self.engines],
            "openings": [self.random_openings, hashlib.sha256(positions.encode()).hexdigest()],
            "games": self.games,
            "seed": self.seed,
            **asdict(self.limits),
            "sprt": self.sprt and asdict(self.sprt),
        }

    def tasks(self) -> Iterator[tuple[str, tuple[Any, ...]]]:
        # With two engines and more seats, the second takes all the others.
        table = self.engines + self.engines[-1:] * (self.seats - len(self.engines))
        positions = openings(self.starts, self.seed, randomise=self.random_openings)
        opening = ""
        for index in range(self.games):
            group, shift = divmod(index, self.seats)
            opening = opening if shift else next(positions)
            seated = [table[(seat - shift) % self.seats] for seat in range(self.seats)]
            dice_seed = derived_seed(self.seed, group, "dice")
            yield (
                str(index),
                (self.starts[0].name(), opening, dice_seed, seated, self.limits, f"{group + 1}.{shift + 1}"),
            )


class Standing:
    """From the first engine's side."""

    def __init__(self, match: Match, results: dict[str, GameResult]) -> None:
        self._match = match
        self._results = results

    def _points(self) -> dict[int, float]:
        return {
            int(task): result["points"][int(task) % self._match.seats]
            for task, result in self._results.items()
        }

    def group_scores(self) -> list[float]:
        seats, points = self._match.seats, self._points()
        groups = (
            [points.get(first + shift) for shift in range(seats)]
            for first in sorted(points)
            if first % seats == 0
        )
        return [fmean(each or 0 for each in group) for group in groups if None not in group]

    def is_decided(self) -> bool:
        return (
            self._match.sprt is not None
            and self._match.sprt.decision(pentanomial(self.group_scores())) is not None
        )

    def summary(self) -> dict[str, Any]:
        match, points, scores = self._match, list(self._points().values()), self.group_scores()
        elo, error = elo_with_error(scores, match.seats)
        counts = pentanomial(scores)
        return {
            "engines": [engine.name for engine in match.engines],
            "games": len(points),
            "wins": points.count(1),
            "draws": len(points) - points.count(1) - points.count(0),
            "losses": points.count(0),
            "score": fmean(points) if points else None,
            "elo": elo if math.isfinite(elo) else None,
            "elo_error": error if math.isfinite(error) else None,
            "pentanomial": counts if match.seats == 2 else None,
            "sprt": match.sprt
            and {
                "llr": match.sprt.llr(counts),
                "bounds": match.sprt.bounds,
                "accepted": match.sprt.decision(counts),
            },
            "endings": dict(Counter(result["reason"].partition(":")[0] for result in self._results.values())),
        }


def _write_records(path: Path, results: dict[str, GameResult]) -> None:
    write_whole(path, "".join(results[task]["record"] + "\n" for task in sorted(results, key=int)))


def run_match(match: Match, out: Path, workers: Workers, on_game: Callable[[Standing], object]) -> Standing:
    """The journal beside *out* is the truth: *out* is written from it at the start and at the end."""
    journal_path = out.with_name(out.name + ".journal")
    if not journal_path.exists() and out.exists() and out.stat().st_size > 0:
        raise InputError(f"{out} exists and is not a match that can be resumed: choose another name")
    with open_journal(journal_path, "match", match.settings()) as journal:
        standing = Standing(match, journal.results)
        _write_records(out, journal.results)
        if standing.is_decided():
            return standing
        tasks = (task for task in match.tasks() if task[0] not in journal.results)
        try:
            with closing(workers.run(play_game, tasks)) as finished, open(out, "ab", buffering=0) as records:
                for task, result in finished:
                    journal.add(task, result)
                    records.write((result["record"] + "\n").encode())
                    on_game(standing)
                    if standing.is_decided():
                        break
        finally:
            _write_records(out, journal.results)
            if not journal.results:
                # Nothing is lost, and a mistyped engine must not block the corrected command.
                journal_path.unlink()
                out.unlink()
        return standing
