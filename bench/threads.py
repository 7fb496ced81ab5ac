"""How much sooner several threads finish a depth than one does, and what a warm table saves.

.venv/bin/python bench/threads.py [--threads N] [--movetime MS]
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from statistics import geometric_mean

import pyboard
from pyboard import chess5d, gype

BOOKS = Path(__file__).resolve().parent.parent / "tests" / "books"
Board = chess5d.Board | gype.Board


def book(name: str) -> list[Board]:
    return [chess5d.Board.from_position(line) for line in (BOOKS / name).read_text().splitlines()]


def races() -> list[Board]:
    """Every seating, from the opening to the middle of the race."""
    boards: list[Board] = []
    for seed in range(60):
        board = gype.Board(2 + seed % 3, seed=seed)
        for _ in range(6 + seed // 2):
            board.push_turn(board.search(depth=1).best)
        boards.append(board)
    return boards


def cold_search(engine: pyboard.Engine, board: Board, depth: int) -> tuple[float, int]:
    """Its seconds and its nodes."""
    engine.clear()
    started = time.perf_counter()
    nodes = engine.search(board, depth=depth).nodes
    return time.perf_counter() - started, nodes


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--movetime", type=int, default=100, help="the depth is what one thread finishes in it"
    )
    arguments = parser.parse_args()
    one, many = pyboard.Engine(), pyboard.Engine(threads=arguments.threads)
    for name, boards in (*((each, book(each)) for each in ("turn-zero.txt", "wide.txt")), ("Gype", races())):
        speeds, cold, warm = [], 0, 0
        for board in boards:
            one.clear()
            reached = one.search(board, movetime=arguments.movetime / 1000)
            # A search that proves a mate stops early.
            if reached.mate or reached.depth < 2:
                continue
            seconds, nodes = cold_search(one, board, reached.depth)
            cold += nodes
            warm += one.search(board, depth=reached.depth).nodes
            speeds.append(seconds / cold_search(many, board, reached.depth)[0])
        print(
            f"{name}: {arguments.threads} threads are {geometric_mean(speeds):.2f} times as soon,",
            f"and a warm table takes {warm / cold:.2f} of the nodes, in {len(speeds)} positions",
            flush=True,
        )


if __name__ == "__main__":
    main()
