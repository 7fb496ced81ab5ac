"""The learning loop: play games with the best network, train a candidate, and keep it if it passes an SPRT.

    tools/learn data/loop

It runs at the lowest priority until it is stopped, and the same command resumes. The folder has the best
network as best.net, and the Elo by generation as elo.svg. It rests while a file named paused lies there.
"""

from __future__ import annotations

import argparse
import os
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path

from lab.charts import chart
from lab.generation import Generation, Outcome, Plan, Score
from lab.options import new_parser, positive, run_command, workers_of
from lab.store import Store
from pyboard import InputError, _core
from pyboard._arena.statistics import WIDEST_BOUND
from pyboard._files import write_whole
from pyboard._networks import read_network
from pyboard._selfplay.game_logs import logs_in
from pyboard._workers.journal import open_journal
from training.schedule import Schedule, add_schedule, chosen_schedule

BUILT_IN = Path(__file__).resolve().parents[2] / "networks"
DEFAULTS = {
    "chess5d": {"games": 60_000, "nodes": 1500, "window": 2_000_000, "test_nodes": 2000},
    "gype": {"games": 24_000, "nodes": 300, "window": 100_000, "test_nodes": 300},
}
SCHEDULES = {
    "chess5d": Schedule(epochs=1, rate=0.001, decay=0.05, detail_decay=0.5, foresight=0.7),
    "gype": Schedule(epochs=1, batch=2048, rate=0.001, detail_decay=6, foresight=0),
}


class PausedError(Exception):
    pass


class Pause:
    def __init__(self, file: Path) -> None:
        self._file = file

    def stop(self) -> None:
        if self._file.exists():
            raise PausedError

    def wait(self) -> None:
        if self._file.exists():
            print(f"Paused until {self._file} is removed.", flush=True)
        while self._file.exists():
            time.sleep(0.5)


def _say(generation: int, text: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} Generation {generation}: {text}.", flush=True)


def _in_words(score: Score) -> str:
    return f"{score['elo']:+.0f} +/- {score['error']:.0f} Elo in {score['games']:,} games"


def _verdict(outcome: Outcome) -> str:
    test = f"{_in_words(outcome['test'])} against the best"
    if outcome["rating"] is None:
        return f"dropped, at {test}"
    return f"kept, at {test}, and {_in_words(outcome['rating'])} against the first"


def _publish(store: Store, outcomes: dict[int, Outcome]) -> Path:
    """Bring best.net and the chart up to date, and return the best network's own file."""
    ratings = {number: each["rating"] for number, each in outcomes.items() if each["rating"]}
    best = store.network(max(ratings, default=0))
    write_whole(store.best, best.read_bytes())
    with chart(store.chart, "generation", "Elo above the first network") as axes:
        elos, errors = ([0, *(each[name] for each in ratings.values())] for name in ("elo", "error"))
        axes.errorbar([0, *ratings], elos, errors, marker="o", capsize=3, label="kept, with a 95% interval")
        if dropped := [number for number in outcomes if number not in ratings]:
            rivals = (elos[sum(kept < number for kept in ratings)] for number in dropped)
            heights = [
                rival + outcomes[number]["test"]["elo"] for number, rival in zip(dropped, rivals, strict=True)
            ]
            axes.plot(dropped, heights, "x", color="grey", label="dropped")
        axes.legend()
    return best


def _first_network(store: Store, game: str, start: Path | None) -> bytes:
    kept = store.network(0)
    network = read_network(start or (kept if kept.exists() else BUILT_IN / f"{game}.net"))
    if start and _core.read_network(network)[0].decode() != game:
        raise InputError(f"{start} is not a network for {game}")
    if kept.exists() and network != kept.read_bytes():
        raise InputError(f"{store.folder} began with another network than {start}: choose another folder")
    return network


def learn(arguments: argparse.Namespace, plan: Plan) -> None:
    store, game, seed = Store(arguments.folder), arguments.game, plan.schedule["seed"]
    if not store.journal.exists() and any(store.folder.glob("[!.]*")):
        raise InputError(f"{store.folder} is not empty, and is not a learning loop's: choose another folder")
    first, pause = _first_network(store, game, arguments.start_from), Pause(store.pause_file)
    store.folder.mkdir(parents=True, exist_ok=True)
    with open_journal(store.journal, "learn", {"game": game, "seed": seed}) as journal:
        store.network(0).parent.mkdir(exist_ok=True)
        write_whole(store.network(0), first)
        done, outcomes = journal.results, {}
        for number in count(1):
            if f"outcome {number}" in done:
                outcomes[number] = done[f"outcome {number}"]
                continue
            best = _publish(store, outcomes)
            store.tidy(number, 1e6 * arguments.disk)
            if arguments.generations and number > arguments.generations:
                return
            if f"plan {number}" not in done:
                journal.add(f"plan {number}", asdict(plan))
            own_plan, say = Plan(**done[f"plan {number}"]), partial(_say, number)
            generation = Generation(
                game, number, seed, own_plan, best, store, workers_of(arguments), say, pause.stop, pause.wait
            )
            while number not in outcomes:
                pause.wait()
                with suppress(PausedError):
                    outcomes[number] = generation.run()
            journal.add(f"outcome {number}", outcomes[number])
            say(_verdict(outcomes[number]))


def main() -> None:
    parser = new_parser("tools/learn", __doc__)
    whole = positive(int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--generations", type=whole, help="stop when so many are over, in all")
    parser.add_argument("--start-from", type=Path, metavar="NETWORK", help="in place of the built-in one")
    parser.add_argument("--games", type=whole, help="the new games of a generation")
    parser.add_argument("--nodes", type=whole, help="for each turn of those games")
    parser.add_argument("--window", type=whole, help="how many of the latest games to train on")
    parser.add_argument(
        "--also", type=Path, nargs="+", default=[], metavar="FOLDER", help="older games to train on"
    )
    parser.add_argument("--test-nodes", type=whole, help="for each turn of a test")
    parser.add_argument("--sprt", type=float, nargs=2, default=[0, 10], metavar=("ELO0", "ELO1"))
    parser.add_argument("--most-test-games", type=whole, default=12_000, help="then the candidate is dropped")
    parser.add_argument(
        "--rating-games", type=whole, default=2000, help="of a winner against the first network"
    )
    parser.add_argument(
        "--disk", type=positive(float), default=2000, metavar="MB", help="past this, the oldest games go"
    )
    add_schedule(parser)
    arguments = parser.parse_args()
    widest = WIDEST_BOUND["normalized"]
    if not -widest <= arguments.sprt[0] < arguments.sprt[1] <= widest:
        parser.error(f"--sprt needs ELO0 < ELO1, within {widest} of zero")
    for folder in arguments.also:
        logs_in(folder)
    plan = Plan(
        **{name: getattr(arguments, name) or usual for name, usual in DEFAULTS[arguments.game].items()},
        also=[str(folder.resolve()) for folder in arguments.also],
        schedule=asdict(chosen_schedule(parser, arguments, SCHEDULES[arguments.game])),
        sprt=arguments.sprt,
        most_test_games=arguments.most_test_games,
        rating_games=arguments.rating_games,
    )
    os.nice(19)
    learn(arguments, plan)


if __name__ == "__main__":
    run_command(main)
