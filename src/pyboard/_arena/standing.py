"""How a match or a tournament stands."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from pyboard._arena.referee import GameResult
from pyboard._arena.statistics import Sprt, elo_with_error, pentanomial, ratings


def _endings(results: dict[str, GameResult]) -> dict[str, int]:
    return dict(Counter(result["reason"].partition(":")[0] for result in results.values()))


@dataclass(frozen=True)
class Standing:
    """From the first engine's side."""

    names: list[str]
    seats: int
    sprt: Sprt | None
    results: dict[str, GameResult]

    def _points(self) -> dict[int, float]:
        return {int(task): result["points"][int(task) % self.seats] for task, result in self.results.items()}

    def group_scores(self) -> list[float]:
        points = self._points()
        groups = (
            [points.get(first + shift) for shift in range(self.seats)]
            for first in sorted(points)
            if first % self.seats == 0
        )
        return [fmean(each or 0 for each in group) for group in groups if None not in group]

    def is_decided(self) -> bool:
        return self.sprt is not None and self.sprt.decision(pentanomial(self.group_scores())) is not None

    def summary(self) -> dict[str, Any]:
        points, scores = list(self._points().values()), self.group_scores()
        elo, error = elo_with_error(scores, self.seats)
        counts = pentanomial(scores)
        return {
            "engines": self.names,
            "games": len(points),
            "wins": points.count(1),
            "draws": len(points) - points.count(1) - points.count(0),
            "losses": points.count(0),
            "score": fmean(points) if points else None,
            "elo": elo if math.isfinite(elo) else None,
            "elo_error": error if math.isfinite(error) else None,
            "pentanomial": counts if self.seats == 2 else None,
            "sprt": self.sprt
            and {
                "llr": self.sprt.llr(counts),
                "bounds": self.sprt.bounds,
                "accepted": self.sprt.decision(counts),
            },
            "endings": _endings(self.results),
        }


@dataclass(frozen=True)
class Tournament:
    names: list[str]
    tables: dict[str, tuple[int, ...]]
    results: dict[str, GameResult]

    def is_decided(self) -> bool:
        return False

    def summary(self) -> dict[str, Any]:
        points = [[0.0 for _ in self.names] for _ in self.names]
        pairings = []
        for prefix, (first, second) in self.tables.items():
            results = {
                task.removeprefix(prefix): each
                for task, each in self.results.items()
                if task.startswith(prefix)
            }
            pairings.append(
                pairing := Standing([self.names[first], self.names[second]], 2, None, results).summary()
            )
            points[first][second] = pairing["wins"] + pairing["draws"] / 2
            points[second][first] = pairing["games"] - points[first][second]
        games = [[own + points[b][a] for b, own in enumerate(row)] for a, row in enumerate(points)]
        return {
            "engines": self.names,
            "games": len(self.results),
            "ratings": [
                {
                    "engine": name,
                    "elo": elo,
                    "elo_error": error,
                    "points": sum(own),
                    "games": round(sum(played)),
                }
                for name, (elo, error), own, played in zip(
                    self.names, ratings(points), points, games, strict=True
                )
            ],
            "crosstable": [
                [own if games[a][b] else None for b, own in enumerate(row)] for a, row in enumerate(points)
            ],
            "pairings": pairings,
            "endings": _endings(self.results),
        }
