"""Gype's expectimax with every move and every outcome of the dice, for two seats."""

from itertools import product

import numpy as np


def outcomes(board, move):
    """Leaves *board* after *move* with each set of faces in turn."""
    for faces in product("FBSTEH", repeat=len(move.rolled)):
        board.push(move, rolls="".join(faces) or None)
        yield board
        board.pop()


def move_chance(board, move, depth, at_horizon, known):
    """The mover's chance. *depth* counts *move*. `at_horizon(board)` is that of whoever then moves."""
    chances = [1 - chance(after, depth - 1, at_horizon, known) for after in outcomes(board, move)]
    return sum(chances) / len(chances)


def chance(board, depth, at_horizon, known):
    if board.is_game_over():
        return 0
    if (key := (board.key(), depth)) not in known:
        moves = list(board.legal_moves) if depth else []
        chances = [move_chance(board, move, depth, at_horizon, known) for move in moves]
        known[key] = max(chances) if depth else at_horizon(board)
    return known[key]


def bounds(board, depth):
    """The least and the most that the mover's true chance can be, from the games that end within *depth*."""
    mover = board.turn
    least = chance(board, depth, lambda then: then.turn != mover, {})
    return least, chance(board, depth, lambda then: then.turn == mover, {})


def last_dice_chances(south, north):
    """South's chance when it moves, by value iteration on both dice at once. The dice must not meet.

    Each seat has, for each state of its die, a matrix with a row for each move: the odds of each next state.
    What a row lacks of 1 is the chance that the die arrives.
    """
    chances = np.full((len(south), len(north)), 0.5)
    for _ in range(40):
        waiting = np.stack([(chances @ moves.T).min(1) for moves in north], 1)
        chances = np.stack([(1 - moves @ (1 - waiting)).max(0) for moves in south])
    return chances
