"""Long runs that CI has no time for.

.venv/bin/python tools/soak.py references 1000000    positions compared with the plain references
.venv/bin/python tools/soak.py engine 2000           games over the protocol, with noise thrown in
.venv/bin/python tools/soak.py cliffs 50000          the time of a first turn, a verdict and a count
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pyboard import LimitError, StoppedError, _names, chess5d, gype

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


def stack_of(start: chess5d.Board, copies: int) -> chess5d.Board:
    lines = range(-(copies // 2), copies - copies // 2)
    return chess5d.Board.from_fen(
        " ".join(re.sub(r":0(:\d+:.])", rf":{line}\1", start.fen()) for line in lines)
    )


def jump_heavy_positions(rng: random.Random) -> Iterator[chess5d.Board]:
    """Random games from every variant, a third of them on stacks of a start. Half favour jumps."""
    while True:
        board = chess5d.Board(rng.choice(chess5d.variants()).name)
        if len(board.timelines) == 1 and rng.random() < 1 / 3:
            board = stack_of(board, rng.randint(11, 31))
        jumpy = rng.random() < 0.5
        while board.ply() < 30 and len(board.timelines) <= 64:
            yield board
            begun = board.copy()
            jumps = [move for move in board.legal_moves if move.is_jump] if jumpy else []
            if jumps:
                begun.push(rng.choice(jumps))
            for each in (begun, board):
                turn = each.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best
                if turn is not None:
                    board = each
                    board.push_turn(turn)
                    break
            else:
                break


def soak_cliffs(wanted: int, rng: random.Random) -> None:
    patience = 2.0

    def count(board: chess5d.Board) -> None:
        with suppress(LimitError, StoppedError):
            board._game.perft(1, threads=2, control=_names.control_with(patience))

    questions = {
        "verdict": chess5d.Board.status,
        "first turn": lambda board: bool(board.legal_turns),
        "count": count,
    }
    times: dict[str, list[tuple[float, str]]] = {name: [] for name in questions}
    for board in islice(jump_heavy_positions(rng), wanted):
        for name, ask in questions.items():
            if name == "count" and len(board.timelines) > 12:
                continue
            started = time.perf_counter()
            ask(board)
            taken = time.perf_counter() - started
            times[name].append((taken, board.position() if taken >= 1 else ""))
    print(f"Milliseconds. Counts, of up to 12 timelines, have two threads and at most {patience:g} s.")
    for name, rows in times.items():
        rows.sort()
        shares = (0.5, 0.9, 0.99, 0.999, 1)
        spread = ", ".join(
            f"{share:.1%} {1000 * rows[round(share * (len(rows) - 1))][0]:.3f}" for share in shares
        )
        slow = [position for taken, position in rows if taken >= 1]
        print(f"{name}, {len(rows):,} positions: {spread}; {len(slow)} took a second")
        if slow:
            print(f"  the slowest: {slow[-1]}")


SOAKS = {"references": soak_references, "engine": soak_engine, "cliffs": soak_cliffs}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=SOAKS)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    SOAKS[arguments.kind](arguments.count, random.Random(arguments.seed))
