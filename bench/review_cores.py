"""How much sooner two cores review a folder of games than one does.

.venv/bin/python bench/review_cores.py [--games 200] [--nodes 5000]
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyboard


def run(*arguments: object) -> float:
    """The seconds that a command takes, from the start of its process."""
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "pyboard", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        played, folder = Path(scratch, "played.5dpgn"), Path(scratch, "games")
        run("match", "--openings", "pool", "--nodes", 500, "--games", arguments.games, "--out", played)
        folder.mkdir()
        for number, game in enumerate(pyboard.read_games(played)):
            (folder / f"{number}.5dpgn").write_text(str(game), encoding="utf-8")
        review = ("analyse", folder, "--annotate", "--nodes", arguments.nodes)
        one, two = (run(*review, "--concurrency", cores) for cores in (1, 2))
    print(f"One core takes {one:.1f} s and two take {two:.1f} s, which is {one / two:.2f} times as fast.")


if __name__ == "__main__":
    main()
