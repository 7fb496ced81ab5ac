"""The depth that a 5D search finishes in two seconds, and its nodes a second, by the number of timelines.

.venv/bin/python bench/depths.py [--seconds S] [--positions N]
"""

from __future__ import annotations

import argparse
from pathlib import Path
from statistics import median

from pyboard import chess5d

BOOKS = Path(__file__).resolve().parent.parent / "tests" / "books"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--positions", type=int, default=7, help="for each number of timelines")
    arguments = parser.parse_args()
    lines = (
        line for name in ("turn-zero.txt", "wide.txt") for line in (BOOKS / name).read_text().splitlines()
    )
    boards = [chess5d.Board.from_position(line) for line in lines]
    for timelines in (1, 3, 5, 9):
        chosen = [board for board in boards if len(board.timelines) == timelines][: arguments.positions]
        searches = (board.search(movetime=arguments.seconds) for board in chosen)
        # A search that proves a mate stops early.
        results = [result for result in searches if not result.mate]
        depths = sorted(result.depth for result in results)
        speed = median(result.nodes / result.seconds for result in results)
        seconds = median(result.seconds for result in results)
        print(
            f"{timelines} timelines: median depth {median(depths):g} of {depths}",
            f"in {seconds:.2f} s, at {speed:,.0f} nodes a second",
            flush=True,
        )


if __name__ == "__main__":
    main()
