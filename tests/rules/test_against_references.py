import random
from itertools import product

import pytest
from reference.chess5d import State
from reference.compare import compare_5d_game, compare_5d_position, compare_gype_game, random_multiverse

from pyboard import chess5d, gype


@pytest.mark.parametrize("variant", [variant.name for variant in chess5d.variants()])
def test_random_games_of_each_variant(variant):
    rng = random.Random(variant)
    board = chess5d.Board(variant)
    compare_5d_position(board, State.parse(board.position()))
    compare_5d_game(board, rng, 10)


@pytest.mark.parametrize("seed", range(10))
def test_random_multiverses(seed):
    rng = random.Random(seed)
    assert sum(compare_5d_game(random_multiverse(rng), rng, 6) for _ in range(40)) > 40


@pytest.mark.parametrize(
    ("players", "chaos", "noblock"), list(product((2, 3, 4), (False, True), (False, True)))
)
def test_random_gype_games(players, chaos, noblock):
    rng = random.Random(f"{players}{chaos}{noblock}")
    board = gype.Board(players, chaos=chaos, noblock=noblock, random_start=chaos != noblock, seed=players)
    assert compare_gype_game(board, rng, 100 * players) > 50
