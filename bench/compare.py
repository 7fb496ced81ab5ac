"""Our speed beside Stockfish's, and beside ftxi's 5D engine where its path is given, all in one run.

    .venv/bin/python bench/compare.py [--stockfish PATH] [--ftxi PATH_TO_5DTOOLS] [--games FOLDER]
                                     [--baseline PATH_TO_PYTHON]

Each figure is the best of several runs, since noise only ever adds time. Stockfish runs before
and after our part, and nothing is reported where its two speeds differ by more than 10%.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import chess as python_chess
from measurer import Measurer, rate_of

from pyboard import Game, _core, chess5d, gype
from pyboard._suites import Record, read_suite
from pyboard.batch import Batch

SUITES = Path(__file__).resolve().parent.parent / "tests" / "suites"
BOOKS = SUITES.parent / "books"
LISTED = 100_000
MOST_DRIFT = 1.1


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def records(path: Path) -> list[Record]:
    with open(path, "rb") as file:
        return read_suite(file, path.name)


def show(name: str, rate: float, peer: str, peer_rate: float | None) -> None:
    print(
        f"{name:44}{rate:>18,.0f} /s" + (f"{rate / peer_rate:>12,.3f} x {peer}" if peer_rate else ""),
        flush=True,
    )


def stockfish_rate(path: str) -> float:
    with subprocess.Popen(
        [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as engine:

        def ask(command: str, answer: str) -> None:
            print(command, file=engine.stdin)
            next(line for line in engine.stdout if line.startswith(answer))

        ask("isready", "readyok")
        return 119_060_324 / seconds(lambda: ask("go perft 6", "Nodes searched"), 3)


def perft_job(record: Record) -> dict[str, object]:
    depth, leaves = map(int, record.checks[-1][1])
    return {"game": record.game, "position": record.position, "depth": depth, "leaves": leaves}


def search_job(position: str) -> dict[str, object]:
    return {"game": "chess5d", "position": position}


def perft_rate(record: Record) -> float:
    return max(rate_of(perft_job(record)) for _ in range(5))


def search_rate(record: Record) -> float:
    return rate_of(search_job(record.position))


def perft_groups() -> dict[str, list[Record]]:
    five, table, orthodox = (
        records(SUITES / name) for name in ("chess5d-speed.perft", "gype-speed.perft", "chess.perft")
    )
    return {
        "5D perft": five,
        "Gype perft": [each for each in table if "tangle" not in each.id],
        "Gype tangles": [each for each in table if "tangle" in each.id],
        "chess perft": orthodox[:2],
    }


def draw_chart(ratios: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure((6.4, 0.8 + 0.4 * len(ratios)), layout="constrained").subplots()
    axes.bar_label(axes.barh(list(ratios), list(ratios.values()), log=True, color="#b4a6d6"), fmt="%.2g x")
    axes.axvline(1, color="black")
    axes.set(xlim=(0.001, 100), xlabel="Speed, as a multiple of Stockfish's perft")
    axes.invert_yaxis()
    axes.figure.savefig(path)


def against_stockfish(path: str | None, chart: Path | None) -> None:
    before = stockfish_rate(path) if path else None
    groups = perft_groups()
    rates = {name: {each.id: perft_rate(each) for each in group} for name, group in groups.items()}
    rates["5D search"] = {each.id: search_rate(each) for each in groups["5D perft"]}
    peer = None
    if path and before:
        slower, peer = sorted((before, stockfish_rate(path)))
        print(f"Stockfish counts {slower:,.0f} to {peer:,.0f} leaves a second.")
        if peer > MOST_DRIFT * slower:
            sys.exit("Those differ by more than 10%, so no ratio would hold. Run again on an idle machine.")
    else:
        print("No Stockfish was found: give --stockfish.")
    means = {name: geometric_mean(each.values()) for name, each in rates.items()}
    for name, mean in means.items():
        for record, rate in rates[name].items():
            show(f"  {record}", rate, "Stockfish", peer)
        show(f"{name}, geometric mean", mean, "Stockfish", peer)
    if peer and chart:
        draw_chart({name: mean / peer for name, mean in means.items()}, chart)


def searches_against_baseline(ours: Measurer, theirs: Measurer) -> None:
    for name, game, positions, depth in (
        ("wide.txt", "chess5d", (BOOKS / "wide.txt").read_text().splitlines(), 4),
        ("turn-zero.txt", "chess5d", (BOOKS / "turn-zero.txt").read_text().splitlines(), 10),
        ("Gype", "gype", [record.position for record in perft_groups()["Gype perft"]], 5),
    ):
        nodes, new, old, differing = 0, 0.0, 0.0, 0
        for position in positions:
            job = {"game": game, "position": position, "search": depth}
            our_runs, their_runs = zip(*((ours.ask(job), theirs.ask(job)) for _ in range(2)), strict=True)
            (our_seconds, found), (their_seconds, expected) = min(our_runs), min(their_runs)
            nodes, new, old = nodes + found[0], new + our_seconds, old + their_seconds
            differing += found != expected
        show(f"search to depth {depth}, {name}", nodes / new, "baseline", nodes / old)
        print(f"  {differing} of {len(positions)} searches differ in their nodes, scores or turns")


def against_baseline(python: str) -> None:
    """The two versions take turns at each position, so that both see the same moods of the machine."""
    with Measurer(sys.executable) as ours, Measurer(python) as theirs:

        def best_rates(job: dict[str, object], rounds: int) -> tuple[float, ...]:
            return tuple(
                map(max, zip(*((ours.ask(job), theirs.ask(job)) for _ in range(rounds)), strict=True))
            )

        for name, group in perft_groups().items():
            pairs = [best_rates(perft_job(record), 15) for record in group]
            for record, (new, old) in zip(group, pairs, strict=True):
                show(f"  {record.id}", new, "baseline", old)
            new, old = map(geometric_mean, zip(*pairs, strict=True))
            show(f"{name}, geometric mean", new, "baseline", old)
        searches_against_baseline(ours, theirs)
        for actions in ("first", "random"):
            rules = {"variant": "Very Small - Open", "follow_present": True}
            new, old = best_rates({"game": "chess5d", "actions": actions, "rules": rules}, 3)
            show(f"4x4 steps, {actions} actions", new, "baseline", old)
    checking_against_baseline(python)


def checking_against_baseline(python: str) -> None:
    """`pyboard check` on Standard games of 40 turns a side, which are random but keep to one timeline."""
    chance, games = random.Random(1), []
    while len(games) < 100:
        board = chess5d.Board()
        while board.ply() < 80 and (
            steps := [turn for turn in board.legal_turns if str(turn).count("T") == 1]
        ):
            board.push_turn(chance.choice(steps))
        games += [str(Game.from_board(board))] * (board.ply() == 80)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "games.5dpgn")).write_text("\n".join(games * 100))
        check = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
        new, old = (
            seconds(partial(check, [each, "-m", "pyboard", "check", file]), 3)
            for each in (sys.executable, python)
        )
    show("games checked", 10_000 / new, "baseline", 10_000 / old)


def show_scaling(name: str, amount: int, timed: Callable[[int], float]) -> None:
    """One thread and two take turns, so that both see the same moods of the machine."""
    rounds = [[timed(threads) for threads in (1, 2)] for _ in range(9)]
    one, two = map(min, zip(*rounds, strict=True))
    show(f"{name}, two threads", amount / two, "one thread", amount / one)


def against_one_thread() -> None:
    for name, position, depth in (
        ("chess5d", "variant Standard", 5),
        ("gype", "startpos", 6),
        ("chess", "startpos", 6),
    ):
        count = partial(_core.open_game(name, position).perft, depth)
        show_scaling(
            f"{name} perft", count(2)[0], lambda threads, count=count: seconds(partial(count, threads), 1)
        )
    for name, turns in (("chess5d", 20), ("gype", 400)):
        batches = {threads: Batch(name, 4096, threads=threads, max_turns=turns) for threads in (1, 2)}
        show_scaling(
            f"{name} batch playouts", 4096, lambda threads, each=batches: seconds(each[threads].playout, 1)
        )
        show_scaling(
            f"{name} batch steps", 20 * 4096, lambda threads, each=batches: step_seconds(each[threads])
        )


def step_seconds(batch: Batch) -> float:
    batch.reset()
    total = 0.0
    for _ in range(20):
        total += seconds(partial(batch.step, batch.legal_mask().argmax(axis=1)), 1)
    return total


def against_python_libraries() -> None:
    def push_and_pop(board: python_chess.Board | chess5d.Board | gype.Board) -> float:
        moves = list(board.legal_moves) * 500
        return len(moves) / seconds(lambda: [(board.push(move), board.pop()) for move in moves])

    theirs = push_and_pop(python_chess.Board())
    show("5D push and pop", push_and_pop(chess5d.Board()), "python-chess", theirs)
    show("Gype push and pop", push_and_pop(gype.Board()), "python-chess", theirs)
    try:
        import pyspiel
    except ImportError:
        print("OpenSpiel is not installed, so Gype playouts are left out.")
        return

    def play_checkers() -> None:
        state = checkers.new_initial_state()
        for _ in range(20_000):
            state = checkers.new_initial_state() if state.is_terminal() else state
            state.apply_action(random.choice(state.legal_actions()))

    checkers, batch = pyspiel.load_game("chinese_checkers"), Batch("gype", 1024)
    show(
        "Gype playout moves",
        batch.playout()[1].sum() / seconds(batch.playout),
        "chinese_checkers",
        20_000 / seconds(play_checkers),
    )


def against_ftxi(path: str, games: Path | None) -> None:
    def their_seconds(game: _core.Game, *arguments: str) -> tuple[float, str]:
        """Less the time that it takes to start and to read the game."""
        text = Game.from_board(chess5d.Board.from_position(game.position())).to_pgn(full=True)

        def call(*words: str) -> str:
            return subprocess.run(
                [path, *words], input=text, capture_output=True, text=True, check=True
            ).stdout

        return seconds(lambda: call(*arguments), 3) - seconds(lambda: call("print"), 3), call(*arguments)

    pairs = []
    for record in records(SUITES / "chess5d-speed.perft"):
        game = record.open()
        # Each side lists one position's turns, so go on to where there are enough to time.
        while game.perft(1)[0] < 5000:
            game.push_turn(max(game.turns().take(50), key=lambda turn, game=game: turns_after(game, turn)))
        taken, output = their_seconds(game, "count", "balanced", str(LISTED))
        pairs.append(
            (
                len(game.turns().take(LISTED)) / seconds(lambda game=game: game.turns().take(LISTED)),
                int(re.findall(r"\d+", output)[-1]) / taken,
                perft_rate(record),
            )
        )
    listed, theirs, counted = map(geometric_mean, zip(*pairs, strict=True))
    show("5D turns listed and made", listed, "ftxi", theirs)
    show("5D perft", counted, "ftxi", theirs)

    batch = Batch("chess5d", 1024, variant="turn_zero", max_turns=20)
    taken = their_seconds(_core.open_game("chess5d", "startpos"), "rollout", "-i", "-m", "20", "-s", "100")[0]
    show("5D playouts of 20 turns", 1024 / seconds(batch.playout), "ftxi", 100 / taken)
    if games is None:
        print("No --games folder was given, so mates are left out.")
        return
    timings = []
    for record in (
        each
        for each in records(games / "real-games.perft")
        if any(word == "status" for word, _ in each.checks)
    ):
        try:
            timings.append((their_seconds(record.open(), "checkmate")[0], seconds(record.open().verdict)))
        except subprocess.CalledProcessError:
            print(f"  ftxi cannot read {record.id}")
    slowest = sorted(timings)[-10:]
    show(
        "mate or no mate, ftxi's ten slowest",
        10 / sum(ours for _, ours in slowest),
        "ftxi",
        10 / sum(theirs for theirs, _ in slowest),
    )
    print(f"  the least lead among them is {min(theirs / ours for theirs, ours in slowest):.1f} x")
    print(f"  our slowest of all takes {max(ours for _, ours in timings) * 1000:.2f} ms")


def turns_after(game: _core.Game, turn: str) -> int:
    child = game.clone()
    child.push_turn(turn)
    return child.perft(1)[0]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--stockfish", default=shutil.which("stockfish") or shutil.which("/usr/games/stockfish")
    )
    parser.add_argument("--ftxi", help="the path of 5dtools")
    parser.add_argument(
        "--games", type=Path, default=os.environ.get("PYBOARD_GAMES"), help="the folder of real-games.perft"
    )
    parser.add_argument("--chart", type=Path, help="draw the ratios to Stockfish as SVG, with matplotlib")
    parser.add_argument("--baseline", help="the Python of another version, to compare with that alone")
    arguments = parser.parse_args()
    print(f"pyboard {_core.version}, {_core.compiler()}, {_core.cpu_path()}")
    if arguments.baseline:
        against_baseline(arguments.baseline)
        return
    against_stockfish(arguments.stockfish, arguments.chart)
    against_one_thread()
    against_python_libraries()
    if arguments.ftxi:
        against_ftxi(arguments.ftxi, arguments.games)
    else:
        print("No --ftxi path was given, so those comparisons are left out.")


if __name__ == "__main__":
    main()
