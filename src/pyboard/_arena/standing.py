"""How a match or a tournament stands."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

from pyboard._arena.games import GameResult
from pyboard._arena.statistics import Sprt, elo_with_error, pentanomial, ratings

# The rows of a 5D report, by the fewest timelines that their openings have.
_WIDTHS = {1: "1", 2: "2", 3: "3-4", 5: "5-6", 7: "7+"}


def _endings(results: dict[str, GameResult]) -> dict[str, int]:
    return dict(Counter(result["reason"].partition(":")[0] for result in results.values()))


def _elo_figures(scores: list[float], seats: int) -> dict[str, float | None]:
    figures = zip(("elo", "elo_error"), elo_with_error(scores, seats), strict=True)
    return {name: value if math.isfinite(value) else None for name, value in figures}


class Standing:
    """From the first engine's side. It follows *results*, which only grow."""

    def __init__(
        self, names: list[str], seats: int, sprt: Sprt | None, results: dict[str, GameResult]
    ) -> None:
        self.names, self.seats, self.sprt, self.results = names, seats, sprt, results
        self._points: dict[int, float] = {}
        # Of each whole group, by its first game.
        self._scores: dict[int, float] = {}

    def _catch_up(self) -> None:
        for task, result in islice(self.results.items(), len(self._points), None):
            shift = int(task) % self.seats
            self._points[int(task)] = result["points"][shift]
            group = range(int(task) - shift, int(task) - shift + self.seats)
            if all(game in self._points for game in group):
                self._scores[group[0]] = fmean(self._points[game] for game in group)

    def group_scores(self) -> list[float]:
        self._catch_up()
        return [self._scores[first] for first in sorted(self._scores)]

    def is_decided(self) -> bool:
        return self.sprt is not None and self.sprt.decision(pentanomial(self.group_scores())) is not None

    def _by_timelines(self) -> list[dict[str, Any]]:
        widths: dict[int, list[float]] = defaultdict(list)
        for first, score in self._scores.items():
            if timelines := self.results[str(first)].get("timelines"):
                widths[max(least for least in _WIDTHS if least <= timelines)].append(score)
        return [
            {"timelines": _WIDTHS[least], "games": 2 * len(scores), **_elo_figures(scores, 2)}
            for least, scores in sorted(widths.items())
        ]

    def summary(self) -> dict[str, Any]:
        scores, points = self.group_scores(), list(self._points.values())
        counts = pentanomial(scores)
        return {
            "engines": self.names,
            "games": len(points),
            "wins": points.count(1),
            "draws": len(points) - points.count(1) - points.count(0),
            "losses": points.count(0),
            "score": fmean(points) if points else None,
            **_elo_figures(scores, self.seats),
            "by_timelines": self._by_timelines(),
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
