"""One generation of the learning loop. Each stage leaves its result on the disk, and so runs only once."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypedDict

from lab.pairs import MAX_TURNS, Pairs, contestant, stretches
from lab.store import GAMES_A_FILE, Store
from pyboard import _core
from pyboard._arena.limits import Limits
from pyboard._arena.statistics import Sprt, elo_with_error, pentanomial
from pyboard._files import write_whole
from pyboard._networks import read_network
from pyboard._seeds import derived_seed
from pyboard._selfplay.selfplay import compact_recipe, run_selfplay
from pyboard._workers.journal import open_journal
from pyboard._workers.workers import Workers
from training.schedule import Schedule


@dataclass(frozen=True)
class Plan:
    """It is written down when a generation begins, so other settings count only from the next one."""

    games: int
    nodes: int
    window: int
    also: list[str]
    schedule: dict[str, Any]
    test_nodes: int
    sprt: list[float]
    most_test_games: int
    rating_games: int


class Score(TypedDict):
    games: int
    # Both are within WIDEST_ELO, which stands for no bound.
    elo: float
    error: float


class Outcome(TypedDict):
    test: Score  # against the best network so far
    rating: Score | None  # against the first, if it has passed the test


WIDEST_ELO = 800.0


def _score(pair_scores: list[float]) -> Score:
    elo, error = (round(max(-WIDEST_ELO, min(each, WIDEST_ELO)), 1) for each in elo_with_error(pair_scores))
    return {"games": 2 * len(pair_scores), "elo": elo, "error": error}


@dataclass(frozen=True)
class Generation:
    game: str
    number: int
    seed: int
    plan: Plan
    best: Path
    store: Store
    workers: Workers
    say: Callable[[str], None]
    # Both are called often. The first raises to stop the workers, and the second waits.
    stop_if_paused: Callable[[], None]
    wait_if_paused: Callable[[], None]

    @property
    def _candidate(self) -> Path:
        return self.store.work(self.number) / "candidate.net"

    def _play(self) -> None:
        self.say(f"playing {self.plan.games:,} games")
        seed = derived_seed(self.seed, self.number)
        run_selfplay(
            compact_recipe(self.game, None, MAX_TURNS[self.game], read_network(self.best), seed),
            games=self.plan.games,
            games_per_shard=GAMES_A_FILE,
            nodes=self.plan.nodes,
            seed=seed,
            out=self.store.games(self.number),
            workers=self.workers,
            on_progress=lambda _: self.stop_if_paused(),
        )

    def _train(self) -> None:
        window = self.store.window(self.number, self.plan.window, map(Path, self.plan.also))
        self.say(f"training on {sum(map(len, window)):,} files of games")
        # Each worker process imports this file, and must not wait for PyTorch.
        from training.trainer import train

        schedule = Schedule(**self.plan.schedule | {"seed": derived_seed(self.seed, self.number) % 2**32})
        trained = train(
            window, schedule, start=read_network(self.best), on_progress=lambda _: self.wait_if_paused()
        )
        self.say(str(trained.epochs[-1]))
        write_whole(self._candidate, trained.network)

    def _duel(self, name: str, rival: Path, games: int, sprt: Sprt | None) -> list[float]:
        """The candidate's score in each pair, until there are enough or the test has decided."""
        limits = Limits(self.plan.test_nodes, None, None)
        sides = (
            contestant("candidate", limits, {}, read_network(self._candidate)),
            contestant("rival", limits, {}, read_network(rival)),
        )
        pairs = Pairs(self.game, derived_seed(self.seed, self.number, name))
        # A test that another build began starts again.
        path = self.store.work(self.number) / f"{name}-{_core.build_id}"
        with open_journal(path, "pairs", asdict(pairs)) as journal:
            scores = [score for task in journal.results.values() for score in task]
            tasks = (
                (*each, sides) for each in stretches((games + 1) // 2, sides, journal.results.__contains__)
            )
            with closing(pairs.play(tasks, self.workers)) as finished:
                while not (sprt and sprt.decision(pentanomial(scores))) and (task := next(finished, None)):
                    journal.add(*task)
                    scores += task[1]
                    self.stop_if_paused()
        return scores

    def run(self) -> Outcome:
        self.store.work(self.number).mkdir(parents=True, exist_ok=True)
        if not self._candidate.exists():
            self._play()
            self._train()
        self.say("testing the candidate")
        sprt = Sprt(*self.plan.sprt)
        scores = self._duel("test", self.best, self.plan.most_test_games, sprt)
        if sprt.decision(pentanomial(scores)) != "H1":
            return {"test": _score(scores), "rating": None}
        # A test stops when it is ahead, and so flatters the winner. New games of a set number do not.
        self.say("rating the winner")
        rating = self._duel("rating", self.store.network(0), self.plan.rating_games, None)
        write_whole(self.store.network(self.number), self._candidate.read_bytes())
        return {"test": _score(scores), "rating": _score(rating)}
