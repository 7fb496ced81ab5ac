"""Finds the best order of Gype's dice by rollouts, and plays it against the default one.

    .venv/bin/python tools/orders.py --seats 2

It takes the network's favourites, and halves them until one is left. A rollout ends after twelve rounds, with
the network's chance in place of a result. The winner and the default then play whole games on new dice.
Those look three moves ahead, since an order can win by a habit of the players that look only one.
"""

from __future__ import annotations

import argparse
import math
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from itertools import permutations
from statistics import fmean, stdev
from typing import NamedTuple

import pyboard
from pyboard import gype

FAVOURITES = 32
DEFAULT = gype.Board().order("s")


class Length(NamedTuple):
    rounds: int
    depth: int


GLANCE, SHORT, WHOLE = Length(0, 1), Length(12, 1), Length(200, 3)


@cache
def engine() -> pyboard.Engine:
    return pyboard.Engine(hash_mb=1)


def rollout(seats: int, length: Length, order: str, seed: int) -> float:
    """The chance of a seat that has this order, where the others have the default. Each seat has its turn."""
    board = gype.Board(seats, noblock=True, seed=seed)
    seat = board.seats[seed % seats]
    board.reorder(seat, order)
    while True:
        line = engine().search(board, depth=length.depth).lines[0]
        if board.ply() >= length.rounds * seats or line.mate == 1:
            return line.chances[seat]
        board.push(line.pv[0])


def chances(pool: Executor, seats: int, length: Length, order: str, seeds: range) -> list[float]:
    return list(pool.map(partial(rollout, seats, length, order), seeds, chunksize=20))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seats", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--rollouts", type=int, default=3000, help="for each halving")
    parser.add_argument("--games", type=int, default=2000, help="for the winner, and as many for the default")
    arguments = parser.parse_args()
    seats, every = arguments.seats, sorted({"".join(order) for order in permutations(DEFAULT)})
    # With two seats, an order and its mirror image are the same.
    distinct = [order for order in every if seats > 2 or order <= order[::-1]]
    favourites = sorted(distinct, key=lambda order: -rollout(seats, GLANCE, order, 0))[:FAVOURITES]
    scores: dict[str, list[float]] = {order: [] for order in favourites}
    with ProcessPoolExecutor() as pool:
        while len(favourites) > 1:
            done = len(scores[favourites[0]])
            seeds = range(done, done + math.ceil(arguments.rollouts / len(favourites)))
            for order in favourites:
                scores[order] += chances(pool, seats, SHORT, order, seeds)
            favourites.sort(key=lambda order: -fmean(scores[order]))
            del favourites[len(favourites) // 2 :]
            print(", ".join(f"{order} {fmean(scores[order]):.1%}" for order in favourites))
        for order in (favourites[0], DEFAULT):
            wins = chances(pool, seats, WHOLE, order, range(10**9, 10**9 + arguments.games))
            print(f"{order} wins {fmean(wins):.1%} ± {1.96 * stdev(wins) / math.sqrt(len(wins)):.1%}")


if __name__ == "__main__":
    main()
