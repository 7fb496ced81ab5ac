"""A match or a tournament: groups of games with one opening and dice seed, in which the engines rotate."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from pyboard._arena.journal import Journal, first_settings, open_journal
from pyboard._arena.limits import Contestant, try_out
from pyboard._arena.openings import Book, derived_seed, openings
from pyboard._arena.referee import GameResult, Terms, play_game
from pyboard._arena.standing import Standing, Tournament
from pyboard._arena.statistics import Sprt
from pyboard._arena.workers import Workers
from pyboard._errors import InputError, printable
from pyboard._files import append, write_whole


@dataclass(frozen=True)
class Match:
    contestants: list[Contestant]
    book: Book
    games: int  # of each pairing
    seed: int
    terms: Terms
    sprt: Sprt | None
    is_gauntlet: bool

    @property
    def seats(self) -> int:
        return self.book.starts[0].seats()

    @property
    def is_tournament(self) -> bool:
        return len(self.contestants) > self.seats

    def tables(self) -> dict[str, tuple[int, ...]]:
        """The engines that meet, by what their tasks' names start with."""
        numbers = range(len(self.contestants))
        if not self.is_tournament:
            # With two engines and more seats, the second takes all the others.
            return {"": (*numbers, *[numbers[-1]] * (self.seats - len(numbers)))}
        return {
            f"{a + 1}-{b + 1}:": (a, b) for a, b in combinations(numbers, 2) if a == 0 or not self.is_gauntlet
        }

    def settings(self, games: int) -> dict[str, Any]:
        """As they were at so many games. What an older journal may lack is None when it is unused."""
        starts = self.book.starts[:games] if self.book.is_random else self.book.starts
        positions = "\n".join(start.position() for start in starts)
        limits = [asdict(each.limits) for each in self.contestants]
        return {
            "game": starts[0].name(),
            "engines": [asdict(each.engine) for each in self.contestants],
            "games": games,
            "openings": [self.book.is_random, hashlib.sha256(positions.encode()).hexdigest()],
            "seed": self.seed,
            **limits[0],
            "limits": None if limits.count(limits[0]) == len(limits) else limits,
            **asdict(self.terms),
            "sprt": self.sprt and asdict(self.sprt),
            "gauntlet": (self.is_tournament and self.is_gauntlet) or None,
        }

    def tasks(self) -> Iterator[tuple[str, tuple[Any, ...]]]:
        positions = openings(self.book.starts, self.seed, randomise=self.book.is_random)
        for group, first in enumerate(range(0, self.games, self.seats)):
            start = (self.book.starts[0].name(), next(positions), derived_seed(self.seed, group, "dice"))
            for prefix, table in self.tables().items():
                for shift in range(min(self.seats, self.games - first)):
                    seated = [
                        self.contestants[table[(seat - shift) % self.seats]] for seat in range(self.seats)
                    ]
                    headers = self.book.headers_of(group) | {
                        "Event": "pyboard match",
                        "Round": f"{group + 1}.{shift + 1}",
                    }
                    yield f"{prefix}{first + shift}", (*start, seated, self.terms, headers)

    def standing(self, results: dict[str, GameResult]) -> Standing | Tournament:
        names = [each.engine.name for each in self.contestants]
        return (
            Tournament(names, self.tables(), results)
            if self.is_tournament
            else Standing(names, self.seats, self.sprt, results)
        )


def _number(task: str) -> int:
    return int(task.rpartition(":")[2])


def _write_records(path: Path, results: dict[str, GameResult]) -> None:
    order = sorted(results, key=lambda task: (_number(task), task))
    write_whole(path, "".join(results[task]["record"] + "\n" for task in order))


def _tried_out(match: Match, workers: Workers) -> Match:
    start = match.book.starts[0]
    trials = [
        (str(number), (each, start.name(), start.position())) for number, each in enumerate(match.contestants)
    ]
    findings = dict(workers.run(try_out, trials))
    for contestant, warning in (findings[name] for name, _ in trials):
        if warning:
            print(printable(f"pyboard: warning: {contestant.engine.name}: {warning}"), file=sys.stderr)
    return replace(match, contestants=[findings[name][0] for name, _ in trials])


def _play_rest(
    match: Match, journal: Journal, out: Path, workers: Workers, on_game: Callable[[], bool]
) -> None:
    tasks = (task for task in _tried_out(match, workers).tasks() if task[0] not in journal.results)
    with closing(workers.run(play_game, tasks)) as finished, open(out, "ab", buffering=0) as records:
        for task, result in finished:
            journal.add(task, result)
            append(records, (result["record"] + "\n").encode())
            if on_game():
                break


def run_match(
    match: Match, out: Path, workers: Workers, show: Callable[[Standing | Tournament], object]
) -> Standing | Tournament:
    """The journal beside *out* is the truth: *out* is written from it at the start and at the end."""
    path = out.with_name(out.name + ".journal")
    if not path.exists() and out.exists() and out.stat().st_size > 0:
        raise InputError(f"{out} exists and is not a match that can be resumed: choose another name")
    first_games = first_settings(path).get("games")
    settings = match.settings(
        min(first_games, match.games) if isinstance(first_games, int) and first_games > 0 else match.games
    )
    journal = None
    try:
        with open_journal(path, "match", settings) as journal:
            if (played := max(map(_number, journal.results), default=0) + 1) > match.games:
                raise InputError(f"{path} has come to game {played}: --games can only grow")
            standing = match.standing(journal.results)

            def on_game() -> bool:
                show(standing)
                return standing.is_decided()

            _write_records(out, journal.results)
            if not standing.is_decided() and len(journal.results) < match.games * len(match.tables()):
                try:
                    _play_rest(match, journal, out, workers, on_game)
                finally:
                    _write_records(out, journal.results)
            return standing
    finally:
        # Nothing is lost, and a mistyped engine must not block the corrected command.
        # Windows deletes only a closed file.
        if journal and not journal.results:
            path.unlink()
            if out.is_file():
                out.unlink()
