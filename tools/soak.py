"""Long runs that CI has no time for.

.venv/bin/python tools/soak.py references 1000000    positions compared with the plain references
.venv/bin/python tools/soak.py engine 2000           games over the protocol, with noise thrown in
"""

from __future__ import annotations

import argparse
import random
import subprocess
import sys
from pathlib import Path

from pyboard import chess5d, gype

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from reference import compare
from support import LiveEngine

NOISE = (
    "",
    "isready",
    "nonsense",
    "go depth x",
    "position fen [",
    "setoption name Hash value -1",
    "query what",
    "\x00é",
    "stop",
)


def soak_references(wanted: int, rng: random.Random) -> None:
    counts = {"variants": 0, "random multiverses": 0, "Gype": 0}
    while sum(counts.values()) < wanted:
        counts["variants"] += compare.compare_5d_game(
            chess5d.Board(rng.choice(chess5d.variants()).name), rng, 12, 30
        )
        counts["random multiverses"] += sum(
            compare.compare_5d_game(compare.random_multiverse(rng), rng, 8, 30) for _ in range(10)
        )
        counts["Gype"] += compare.compare_gype_game(compare.random_table(rng), rng, 400, 300)
    print(f"{sum(counts.values()):,} positions agree: {counts}")


def play(engine: LiveEngine, board: chess5d.Board | gype.Board, rng: random.Random) -> None:
    is_5d = isinstance(board, chess5d.Board)
    engine.send(*(("5duci", "5ducinewgame") if is_5d else ("ugi", "uginewgame")))
    while board.ply() < (40 if is_5d else 120):
        go = rng.choice(("go nodes 200", "go nodes 200", "go depth 1", "go movetime 1", "go infinite"))
        engine.send(rng.choice(NOISE), f"position {board.position()}", go, rng.choice(NOISE))
        if go == "go infinite" or rng.random() < 0.1:
            engine.send("stop")
        answer = engine.until("bestmove", "nobestmove")[-1]
        assert (answer in ("nobestmove", "bestmove 0000")) == board.is_game_over(), board.position()
        if board.is_game_over():
            return
        board.push_turn(answer.removeprefix("bestmove "))


def soak_engine(games: int, rng: random.Random) -> None:
    variants = chess5d.variants()
    with LiveEngine() as engine:
        for number in range(1, games + 1):
            play(
                engine,
                chess5d.Board(variants[number // 2 % len(variants)].name)
                if number % 2
                else compare.random_table(rng),
                rng,
            )
            if number % max(1, games // 8) == 0:
                kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(engine.process.pid)])
                print(f"{number} games, {int(kilobytes) / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["references", "engine"])
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    (soak_engine if arguments.kind == "engine" else soak_references)(
        arguments.count, random.Random(arguments.seed)
    )
