"""How far a review's marks hold at ten times the effort, on games of the engine's lower levels.

    .venv/bin/python bench/reviews.py [--games 20] [--nodes 100000]

It counts nodes, so the machine need not be idle.
"""

from __future__ import annotations

import argparse
import itertools
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import NamedTuple

import pyboard
from pyboard import chess5d

LEVELS = (0, 6, 13)
MOST_TURNS = 60


class Mark(NamedTuple):
    grade: str | None
    before: float
    missed_mate: int | None
    is_false_miss: bool


def played(number: int) -> pyboard.Game:
    board = chess5d.Board(("Standard", "Standard - Turn Zero")[number % 2])
    levels = list(itertools.product(LEVELS, repeat=2))[number % 9]
    while not board.is_game_over() and board.ply() < MOST_TURNS:
        best = board.search(nodes=20_000, skill=levels[board.ply() % 2], seed=number + 1).best
        assert best is not None
        board.push_turn(best)
    return pyboard.Game.from_board(board)


def is_false_miss(turn: pyboard.ReviewedTurn, nodes: int) -> bool:
    """Whether a longer search finds that the turn does mate as soon."""
    if not (turn.missed_mate and turn.node.parent):
        return False
    found = turn.node.parent.board().search(mate=turn.missed_mate, root_moves=[turn.node.move], nodes=nodes)
    return 0 < (found.mate or 0) <= turn.missed_mate


def marks_of(number: int, nodes: int) -> list[Mark]:
    turns = pyboard.review(played(number), nodes=nodes).turns
    return [
        Mark(turn.grade, turn.before, turn.missed_mate, is_false_miss(turn, 10 * nodes)) for turn in turns
    ]


def report(short: list[Mark], long: list[Mark]) -> None:
    print(f"{len(short)} turns")
    for name, one, other in (("shorter", short, long), ("longer", long, short)):
        held = [
            b.grade is not None for a, b in zip(one, other, strict=True) if a.grade in ("mistake", "blunder")
        ]
        print(
            f"Of {len(held)} turns with ? or ?? in the {name} run, {mean(held):.1%} have a mark in the other."
        )
        misses = [mark.is_false_miss for mark in one if mark.missed_mate]
        print(f"  It has {len(misses)} missed mates, and {sum(misses)} of them are false.")
    print("The chance in the shorter run, and the mean of the longer one for the same turns:")
    for low, high in itertools.pairwise((0.2, 0.35, 0.45, 0.5, 0.55, 0.65, 0.8)):
        if pairs := [
            (a.before, b.before) for a, b in zip(short, long, strict=True) if low <= a.before < high
        ]:
            print(f"  {mean(a for a, _ in pairs):.1%}  {mean(b for _, b in pairs):.1%}  ({len(pairs)} turns)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        runs = [
            pool.map(marks_of, range(arguments.games), itertools.repeat(nodes))
            for nodes in (arguments.nodes, 10 * arguments.nodes)
        ]
        report(*(list(itertools.chain.from_iterable(run)) for run in runs))


if __name__ == "__main__":
    main()
