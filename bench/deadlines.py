#!/usr/bin/env python3
"""How late a search answers in won positions of many timelines, where the mate solver's tree is large."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pyboard import chess5d

BOOK = Path(__file__).resolve().parent.parent / "tests" / "books" / "wide.txt"


def won_positions() -> Iterator[chess5d.Board]:
    """Play on from each opening until the mover is far ahead, with no short mate to end the search early."""
    for line in BOOK.read_text().splitlines():
        board = chess5d.Board.from_position(line.removeprefix("position "))
        while board.ply() < 80 and (result := board.search(nodes=2000)).best and result.mate is None:
            if (result.score or 0) > 600 and len(board.timelines) >= 5:
                if board.search(nodes=200_000).mate is None:
                    yield board
                break
            board.push_turn(result.best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--movetime", type=int, default=2000, help="in milliseconds")
    options = parser.parse_args()
    delays = []
    for board in list(islice(won_positions(), options.positions)):
        started = time.perf_counter()
        board.search(movetime=options.movetime / 1000)
        delays.append(1000 * (time.perf_counter() - started) - options.movetime)
    full = sorted(delay for delay in delays if delay > -1)
    print(f"{len(full)} of {len(delays)} searches took all their time.")
    print(f"They were late by a median of {full[len(full) // 2]:.1f} ms, and at most by {full[-1]:.1f} ms.")


if __name__ == "__main__":
    main()
