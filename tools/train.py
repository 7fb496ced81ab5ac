"""Trains a network on self-play's games, and writes it as EvalFile takes it.

    tools/run selfplay --compact --games 100000 --nodes 1500 --out data/1
    python3 tools/environment.py train && .venv/bin/python tools/train.py data/1 --out data/1.net

The loss is drawn beside the network, as data/1.svg. With --check in place of --out, it trains nothing, and
compares the games' scores with their results.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import numpy as np
from rich.progress import Progress

from lab.charts import chart
from pyboard import Error
from pyboard._files import check_writable, write_whole
from pyboard._networks import read_network
from pyboard._selfplay.game_logs import logs_in
from pyboard._workers.journal import first_settings
from training.calibration import LONG_SEARCH, fit_curve, search_curve, tenths
from training.corpus import CHUNK_BYTES
from training.data import Array, Positions, sample_of
from training.schedule import Schedule, add_schedule, chosen_schedule
from training.targets import forecasts
from training.trainer import train


def print_calibration(title: str, chances: Array, positions: Positions) -> None:
    print(f"{title}\n   chances  expected  scored")
    in_play = (
        np.arange(chances.shape[1]) < positions.board_counts[:, None] if positions.is_gype else slice(None)
    )
    for count, expected, scored in tenths(chances[in_play], positions.results[in_play]):
        print(f"{count:10,} {expected:9.1%} {scored:7.1%}")


def write_network(arguments: argparse.Namespace, schedule: Schedule) -> None:
    out = arguments.out
    if out.suffix == ".svg":
        sys.exit(f"cannot write a network to {out}: its plot has that name")
    check_writable(out)
    with Progress() as progress:
        task = progress.add_task("Training", total=1)
        trained = train(
            [logs_in(folder) for folder in arguments.folders],
            schedule,
            start=arguments.start_from and read_network(arguments.start_from),
            widths=arguments.widths,
            on_progress=lambda done: progress.update(task, completed=done),
            on_epoch=print,
        )
        progress.update(task, completed=1)
    print_calibration("The network alone, in held-out games:", trained.chances, trained.judged)
    print(f"The engine's scores are within {trained.rounding:.2f} centipawns of the trainer's, on average.")
    write_whole(out, trained.network)
    with chart(out.with_suffix(".svg"), "epoch", "cross-entropy") as axes:
        losses = [(each.loss, each.held_out_loss) for each in trained.epochs]
        axes.plot(range(1, len(losses) + 1), losses, marker="o", label=["trained on", "held out"])
        axes.legend()


def check(folder: Path) -> None:
    positions = sample_of(logs_in(folder), CHUNK_BYTES)
    fair = positions.where(positions.has_fair_result)
    nodes = first_settings(folder / "journal").get("nodes", LONG_SEARCH)
    used = None if fair.is_gype else search_curve(nodes)
    print_calibration(f"What a search of {nodes:,} nodes expects in {folder}:", forecasts(fair, used), fair)
    if used is not None:
        for whose, curve in (("best", fit_curve(fair.scores, fair.results)), ("engine's", used)):
            print(f"The {whose} scale is {curve.scale:.0f}, with a power of {curve.power}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, help="each with the games of one engine")
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--out", type=Path)
    job.add_argument("--check", action="store_true")
    parser.add_argument("--start-from", type=Path, metavar="NETWORK", help="go on from this one")
    parser.add_argument("--widths", type=int, nargs="+", help="of the layers, in multiples of 32")
    add_schedule(parser)
    arguments = parser.parse_args()
    schedule = chosen_schedule(parser, arguments, Schedule())
    try:
        if arguments.check:
            for folder in arguments.folders:
                check(folder)
        else:
            write_network(arguments, schedule)
    except (Error, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
