"""Trains a network on self-play's games, and writes it as EvalFile takes it.

    tools/run selfplay --compact --games 100000 --nodes 1500 --out data/1
    python3 tools/environment.py train && .venv/bin/python tools/train.py data/1 --out data/1.net

The loss is drawn beside the network, as data/1.svg. With --check in place of --out, it trains nothing, and
compares the games' scores with their results.
"""

from __future__ import annotations

import argparse
import io
import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from rich.progress import Progress
from training.calibration import SCORE_OF_UNIT_ODDS, SEARCH_CURVE, fit_curve, tenths
from training.chess5d import Chess5dModel
from training.data import Array, Positions
from training.fitting import Schedule, fit, odds_of
from training.gype import GypeModel
from training.layers import Model

from pyboard import Error, _core
from pyboard._arena.game_logs import logs_in
from pyboard._files import write_whole
from pyboard._networks import read_network

BUILT_IN = Path(__file__).resolve().parent.parent / "networks"
# In centipawns, on average. Rounding gives less than half of this.
MOST_ROUNDING = 4
# A few held-out games can suggest any scale.
MOST_SHARPENING = 1.25


def model_for(positions: Positions) -> type[Chess5dModel | GypeModel]:
    return GypeModel if positions.is_gype else Chess5dModel


def read_folder(folder: Path, foresight: float, progress: Progress) -> Positions:
    files = progress.track(logs_in(folder), description=f"Reading {folder.name}")
    positions = Positions.joined(map(Positions.read, files))
    model_for(positions).set_targets(positions, foresight)
    return positions


def print_calibration(title: str, chances: Array, positions: Positions) -> None:
    print(f"{title}\n   chances  expected  scored")
    in_play = (
        np.arange(chances.shape[1]) < positions.board_counts[:, None] if positions.is_gype else slice(None)
    )
    for count, expected, scored in tenths(chances[in_play], positions.results[in_play]):
        print(f"{count:10,} {expected:9.1%} {scored:7.1%}")


def plot(losses: list[tuple[float, float]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.5), layout="tight")
    axes = figure.subplots(subplot_kw={"xlabel": "epoch", "ylabel": "cross-entropy"})
    axes.plot(range(1, len(losses) + 1), losses, marker="o", label=["trained on", "held out"])
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    write_whole(path, picture.getvalue())


def check_against_engine(model: Model, network: bytes, log: Path) -> None:
    positions = Positions.read(log, _core.Network(network))
    if len(positions):
        gap = np.abs(positions.values - SCORE_OF_UNIT_ODDS * model.lead(odds_of(model, positions))).mean()
        print(f"The engine's scores are within {gap:.2f} centipawns of the trainer's, on average.")
        if not gap < MOST_ROUNDING:
            sys.exit("That is more than rounding explains, so no network was written.")


def best_factor(model: Model, judged: Positions) -> float:
    odds = odds_of(model, judged)
    factors: list[float] = np.geomspace(1 / MOST_SHARPENING, MOST_SHARPENING, 41).tolist()
    return min(factors, key=lambda factor: model.loss(factor * odds, judged.results).item())


def calibrate(model: Model, judged: Positions) -> Array:
    """Fit each head's scale to results, which are surer than the targets. Return the new chances."""
    if not len(judged):
        return judged.results
    heads = model.heads_of(judged)
    for head in np.unique(heads).tolist():
        model.sharpen(head, best_factor(model, judged.take(np.flatnonzero(heads == head))))
    chances = model.chances(odds_of(model, judged))
    print_calibration("The network alone, in held-out games:", chances, judged)
    return chances


def new_model(positions: Positions, start: Path | None) -> Model:
    """With no network to start from, it takes only the widths of the built-in one."""
    kind = model_for(positions)
    game, tensors = _core.read_network(read_network(start or BUILT_IN / f"{kind.game}.net"))
    if game.decode() != kind.game:
        sys.exit(f"{start} is not a network for {kind.game}")
    examples = positions.take(np.arange(0, len(positions), 1 + len(positions) // 100_000))
    model = kind(examples, [tensor.shape[1] for tensor in tensors])
    if start:
        model.start_from(tensors)
    return model


def train(folders: list[Path], out: Path, start: Path | None, foresight: float, schedule: Schedule) -> None:
    if not out.parent.is_dir() or out.is_dir() or out.suffix == ".svg":
        sys.exit(f"cannot write a network to {out}")
    torch.manual_seed(schedule.seed)
    with Progress() as progress:
        positions = Positions.joined(read_folder(folder, foresight, progress) for folder in folders)
        model = new_model(positions, start)
        losses = []
        for trained, held_out in fit(model, positions, schedule, progress):
            losses.append((trained, held_out))
            print(
                f"epoch {len(losses)} of {len(positions):,} positions: {trained:.5f}, held out {held_out:.5f}"
            )
    judged = positions.take(np.flatnonzero(positions.held_out & positions.has_fair_result))
    network = _core.write_network(model.game, model.tensors(calibrate(model, judged), judged.results))
    check_against_engine(model, network, logs_in(folders[-1])[0])
    write_whole(out, network)
    plot(losses, out.with_suffix(".svg"))


def check(folders: list[Path]) -> None:
    positions = Positions.joined(Positions.read(log) for folder in folders for log in logs_in(folder))
    fair = positions.take(np.flatnonzero(positions.has_fair_result))
    print_calibration("The search, in its own games:", model_for(fair).forecasts(fair), fair)
    if not fair.is_gype:
        for whose, curve in (("best", fit_curve(fair.scores, fair.results)), ("engine's", SEARCH_CURVE)):
            print(f"The {whose} scale is {curve.scale}, with a power of {curve.power}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, help="each with the games of one engine")
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--out", type=Path)
    job.add_argument("--check", action="store_true")
    parser.add_argument("--start-from", type=Path, metavar="NETWORK", help="go on from this one")
    parser.add_argument("--foresight", type=float, default=0.75, help="0 learns the score, and 1 the result")
    for setting in fields(Schedule):
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}", type=type(setting.default), default=setting.default
        )
    arguments = parser.parse_args()
    schedule = Schedule(**{setting.name: getattr(arguments, setting.name) for setting in fields(Schedule)})
    if min(schedule.epochs, schedule.batch) < 1 or not 0 <= arguments.foresight <= 1:
        parser.error("--epochs and --batch must be positive, and --foresight from 0 to 1")
    try:
        if arguments.check:
            check(arguments.folders)
        else:
            train(arguments.folders, arguments.out, arguments.start_from, arguments.foresight, schedule)
    except (Error, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
