"""A match or a tournament: groups of games with one opening and dice seed, in which the engines rotate."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import combinations, islice
from pathlib import Path
from typing import Any, TypeVar

from pyboard._arena import match_file
from pyboard._arena.games import Fixture, GameResult, Terms, games_a_task, play_games
from pyboard._arena.limits import Contestant
from pyboard._arena.openings import Book, openings
from pyboard._arena.standing import Standing, Tournament
from pyboard._arena.statistics import Sprt
from pyboard._arena.trial import Trial, try_out
from pyboard._clients.transcript import transcribed
from pyboard._errors import Error, InputError, printable, quoted
from pyboard._files import append
from pyboard._seeds import derived_seed, fresh_seed
from pyboard._workers.journal import Journal, check_settings, first_settings, open_journal
from pyboard._workers.workers import Workers

ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Match:
    contestants: list[Contestant]
    book: Book
    games: int  # of each pairing
    seed: int
    terms: Terms
    sprt: Sprt | None
    is_gauntlet: bool
    restarts_engines: bool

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

    def fixtures(self) -> Iterator[tuple[str, Fixture]]:
        positions = openings(self.book.starts, self.seed, randomise=self.book.is_random)
        for group, first in enumerate(range(0, self.games, self.seats)):
            start = (self.book.starts[0].name(), next(positions), derived_seed(self.seed, group, "dice"))
            for prefix, table in self.tables().items():
                for shift in range(min(self.seats, self.games - first)):
                    seated = [
                        self.contestants[table[(seat - shift) % self.seats]] for seat in range(self.seats)
                    ]
                    headers = self.book.headers_of(group) | {"Round": f"{group + 1}.{shift + 1}"}
                    yield f"{prefix}{first + shift}", Fixture(*start, seated, headers)

    def standing(self, results: dict[str, GameResult]) -> Standing | Tournament:
        names = [each.engine.name for each in self.contestants]
        return (
            Tournament(names, self.tables(), results)
            if self.is_tournament
            else Standing(names, self.seats, self.sprt, results)
        )


def journal_of(out: Path) -> Path:
    return out.with_name(out.name + ".journal")


def _tell(text: str) -> None:
    print(printable(f"pyboard: {text}"), file=sys.stderr)


@dataclass(frozen=True)
class _Runner:
    workers: Workers
    log: Path | None

    def run(
        self, title: str, function: Callable[..., ResultT], tasks: Iterable[tuple[str, tuple[Any, ...]]]
    ) -> Generator[tuple[str, ResultT]]:
        """As `Workers.run`, for a function that first takes a transcript. *title* heads each in the log."""
        logged = ((name, (function, self.log is not None, *arguments)) for name, arguments in tasks)
        with closing(self.workers.run(transcribed, logged)) as finished:
            for name, (result, transcript) in finished:
                if self.log:
                    with open(self.log, "ab", buffering=0) as file:
                        append(file, f"# {title} {name}\n{transcript}".encode(errors="backslashreplace"))
                if isinstance(result, Error):
                    raise result
                yield name, result


def _try_engines(match: Match, runner: _Runner) -> list[Trial]:
    start = match.book.starts[0]
    tasks = [
        (str(number), (each, start.name(), start.position()))
        for number, each in enumerate(match.contestants, 1)
    ]
    trials = dict(runner.run("The trial of engine", try_out, tasks))
    return [trials[name] for name, _ in tasks]


def _as_tried(match: Match, trials: list[Trial], builds: list[str] | None, path: Path) -> Match:
    """*builds* are those that played the journal's games, where it says."""
    contestants = []
    for number, (contestant, trial) in enumerate(zip(match.contestants, trials, strict=True)):
        name = contestant.engine.name
        if builds and builds[number] != trial.build:
            raise InputError(
                f"the engine {quoted(name)} has changed since the games in {path}: it was "
                f"{quoted(str(builds[number]))} and is now {quoted(trial.build)}. Choose another --out"
            )
        if trial.needs_stop:
            _tell(f"warning: {name}: it thinks until it is stopped, so it gets a stop on the clock")
        contestants.append(replace(contestant, needs_stop=trial.needs_stop))
    return replace(match, contestants=contestants)


def _play_rest(
    match: Match, journal: Journal, out: Path, runner: _Runner, on_games: Callable[[], bool]
) -> None:
    fixtures = (each for each in match.fixtures() if each[0] not in journal.results)
    size = 1 if runner.log else games_a_task(match.contestants)
    run = None if match.restarts_engines else fresh_seed()
    batches = iter(lambda: dict(islice(fixtures, size)), {})
    tasks = ((" ".join(batch), (list(batch.values()), match.terms, run)) for batch in batches)
    with closing(runner.run("Game", play_games, tasks)) as finished:
        for names, results in finished:
            for name, result in zip(names.split(), results, strict=True):
                journal.add(name, result)
                match_file.add_game(out, result)
            if on_games():
                break


def run_match(
    match: Match,
    out: Path,
    log: Path | None,
    workers: Workers,
    show: Callable[[Standing | Tournament], object],
) -> Standing | Tournament:
    """The journal beside *out* is the truth about the games, and *out* gets each of them."""
    path, runner = journal_of(out), _Runner(workers, log)
    if not path.exists() and out.exists() and out.stat().st_size > 0:
        raise InputError(f"{out} exists and is not a match that can be resumed: choose another name")
    earlier = first_settings(path)
    first_games = earlier.get("games")
    settings = match.settings(
        min(first_games, match.games) if isinstance(first_games, int) and first_games > 0 else match.games
    )
    check_settings(path, "match", settings)
    trials = _try_engines(match, runner)
    builds = earlier.get("builds")
    if builds is not None and not (isinstance(builds, list) and len(builds) == len(trials)):
        raise InputError(f"{path}:1: the journal is damaged: it does not give a build for each engine")
    match = _as_tried(match, trials, builds, path)
    settings["builds"] = builds if earlier else [trial.build for trial in trials]
    journal = None
    try:
        with open_journal(path, "match", settings) as journal:
            if (played := max(map(match_file.game_number, journal.results), default=0) + 1) > match.games:
                raise InputError(f"{path} has come to game {played}: --games can only grow")
            if taken := len(journal.results):
                doubt = "" if settings["builds"] else ", which does not say what builds of the engines played"
                _tell(f"taking over {taken} finished game{'s' * (taken > 1)} from {path}{doubt}")
            standing = match.standing(journal.results)

            def on_games() -> bool:
                show(standing)
                return standing.is_decided()

            match_file.bring_up_to_date(out, journal.results)
            if not standing.is_decided() and len(journal.results) < match.games * len(match.tables()):
                try:
                    _play_rest(match, journal, out, runner, on_games)
                finally:
                    match_file.bring_up_to_date(out, journal.results)
            return standing
    finally:
        # Nothing is lost, and a mistyped engine must not block the corrected command.
        # Windows deletes only a closed file.
        if journal and not journal.results:
            path.unlink()
            if out.is_file() and out.stat().st_size == 0:
                out.unlink()
