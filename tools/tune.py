"""Fits Gype's evaluation weights to self-play, and rewrites its weights.h.

    tools/run selfplay --game gype --games 2000 --nodes 1000 --out data/gype
    python3 tools/environment.py tune && .venv/bin/python tools/tune.py data/gype

The evaluation is linear, so this is a logistic regression. Its target mixes the game's result with the
search's score, which is less noisy, and a penalty keeps rare terms near their present weights.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from pyboard import _core, selfplay

WEIGHTS = Path(__file__).resolve().parent.parent / "src" / "core" / "gype" / "play" / "weights.h"
WEIGHT = re.compile(r"^(    )(-?\d+)(,  //.*)$", re.MULTILINE)
# The score at which the odds of winning are e to one.
SCALE = 450
PROVEN = 10_000

Array = NDArray[np.float64]


def load(folders: list[Path]) -> tuple[Array, Array, Array]:
    """For each position its terms, its result from 0 to 1, and its score."""
    terms, results, scores = [], [], []
    for shard in (shard for folder in folders for shard in selfplay.load(folder)):
        games = [_core.open_game(shard.game, str(start)) for start in shard.starts]
        for move, number, result, score in zip(
            shard.moves, shard.games, shard.results, shard.scores, strict=True
        ):
            game = games[number]
            if abs(score) < PROVEN:
                terms.append(game.evaluation_terms())
                # A game with no result has only the score to learn from.
                results.append(np.nan if shard.truncated[number] or game.seats() > 2 else (result + 1) / 2)
                scores.append(score)
            game.push_turn(str(move))
    return np.array(terms), np.array(results), np.array(scores, float)


def entropy(odds: Array, targets: Array) -> float:
    return float(-np.mean(targets * log_expit(odds) + (1 - targets) * log_expit(-odds)))


def fit(terms: Array, targets: Array, start: Array, stiffness: float) -> tuple[Array, float, float]:
    """The weights, and the loss before and after."""
    # In these units a step in any weight moves the scores alike, which the optimiser needs.
    units = SCALE / np.maximum(terms.std(axis=0), 0.05)

    def loss(steps: Array) -> tuple[float, Array]:
        odds = terms @ (start + steps * units) / SCALE
        slope = terms.T @ (expit(odds) - targets) / len(targets) * units / SCALE
        return entropy(odds, targets) + stiffness * steps @ steps, slope + 2 * stiffness * steps

    origin = np.zeros(len(start))
    best = minimize(loss, origin, jac=True, method="L-BFGS-B")
    weights = start + best.x * units
    # A term that these games never had keeps its proportion to the others.
    seen = terms.any(axis=0)
    weights[~seen] *= weights[seen] @ start[seen] / (start[seen] @ start[seen])
    return weights, loss(origin)[0], best.fun


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, help="from pyboard selfplay")
    parser.add_argument(
        "--result-share", type=float, default=0.5, help="of the target; the rest is the score"
    )
    parser.add_argument("--stiffness", type=float, default=1e-3)
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="the file to rewrite")
    arguments = parser.parse_args()

    terms, results, scores = load(arguments.folders)
    path = arguments.weights
    text = path.read_text()
    start = np.array([float(match[2]) for match in WEIGHT.finditer(text)])
    expected = expit(scores / SCALE)
    targets = np.where(np.isnan(results), expected, expected + arguments.result_share * (results - expected))
    weights, before, after = fit(terms, targets, start, arguments.stiffness)
    rounded = (round(weight) for weight in weights)
    path.write_text(WEIGHT.sub(lambda match: f"{match[1]}{next(rounded)}{match[3]}", text))
    print(f"{len(terms):,} positions; the loss went from {before:.5f} to {after:.5f}; rewrote {path}")


if __name__ == "__main__":
    main()
