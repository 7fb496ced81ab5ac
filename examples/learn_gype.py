"""Trains a small Gype agent with NumPy alone, and plays it as an engine.

    python learn_gype.py train agent.npy
    pyboard match --game gype --engine "python learn_gype.py play agent.npy" --engine pyboard \\
        --option 2:Player=random --games 20 --max-turns 1200 --out race.txt
"""

import sys

import numpy as np

import pyboard
from pyboard import gype
from pyboard.actions import Episode
from pyboard.batch import Batch

GAMES, STEPS, ROUNDS, DISCOUNT = 256, 40, 60, 0.8
ROWS = np.arange(100) // 10


def features(planes: np.ndarray) -> np.ndarray:
    """For each action, the number of the weight that rates it."""
    planes = planes.reshape(len(planes), -1, 100)
    rows = np.where(planes[:, 17] == 1, 9 - ROWS, ROWS)  # as the mover sees them
    faces, chosen, here = planes[:, 4:10].argmax(1), planes[:, 11], planes[:, 12]
    face, row = ((values * mark).sum(1, keepdims=True) for values, mark in ((faces, chosen), (rows, here)))
    stage = 6 * planes[:, 13].max(1, keepdims=True) + face
    # Which die to take, by its face and its row. Then where it goes, by the rows gained, or whether it stops.
    cells = np.where(
        chosen.any(1, keepdims=True), 60 + 6 * stage + 2 + (rows - row).clip(-2, 2), 10 * faces + rows
    )
    return np.hstack([cells, np.repeat(60 + 6 * stage + 5, 3, axis=1)])


def act(
    weights: np.ndarray, numbers: np.ndarray, mask: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    odds = np.exp(weights[numbers]) * mask
    chances = odds / odds.sum(1, keepdims=True)
    return (chances / random.exponential(size=chances.shape)).argmax(1), chances


def train() -> np.ndarray:
    """REINFORCE. Random games never finish, so the reward is progress."""
    weights, batch, games = np.zeros(132), Batch("gype", GAMES), np.arange(GAMES)
    random = np.random.default_rng(0)
    for _ in range(ROUNDS):
        steps = []
        for _ in range(STEPS):
            batch.play(batch.seats_to_move() == 1, player="random")
            numbers, before = features(batch.observe()), batch.progress()[:, 0]
            actions, chances = act(weights, numbers, batch.legal_mask(), random)
            ends = batch.step(actions)[1]
            chances[games, actions] -= 1
            steps.append((numbers, -chances, batch.progress(final=True)[:, 0] - before, ends == 0))
        gradient, returns = np.zeros_like(weights), np.zeros(GAMES)
        for numbers, slopes, gains, goes_on in reversed(steps):
            returns = gains + DISCOUNT * returns * goes_on
            gradient += np.bincount(
                numbers.ravel(), (slopes * (returns - returns.mean())[:, None]).ravel(), len(weights)
            )
        weights += 0.1 * gradient / (np.abs(gradient) + 0.1)
    return weights


def choose(board: gype.Board) -> str:
    episode = Episode("gype", position=f"fen {board.fen()}", max_turns=1)
    # A seed from the game makes a match repeat, whichever process plays which of its games.
    random = np.random.default_rng([board.key(), len(board.move_stack)])
    while episode.legal_actions():
        numbers = features(episode.observe()[None])
        episode.step(act(WEIGHTS, numbers, episode.legal_mask()[None], random)[0][0])
    return episode.board().move_stack[0]


if sys.argv[1] == "train":
    np.save(sys.argv[2], train())
else:
    WEIGHTS = np.load(sys.argv[2])
    pyboard.run_engine(choose, name="A small agent")
