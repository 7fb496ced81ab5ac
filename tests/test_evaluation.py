"""An evaluation favours no colour and no side of the table."""

import re

import pytest

from pyboard import chess5d, gype


def with_colours_swapped(board):
    """Black's boards become White's one ply later, upside down, on the opposite timeline."""
    even = board.to_dict()["even"]

    def swapped(block):
        ranks = "/".join(reversed(block[1].swapcase().split("/")))
        ply = 2 * int(block[3]) + (block[4] == "b") + 1
        return f"[{ranks}:{-int(block[2]) - even}:{ply // 2}:{'wb'[ply % 2]}]"

    start = chess5d.Board.from_fen(board.fen()).position()
    return chess5d.Board.from_position(re.sub(r"\[([^:]+):(-?\d+):(\d+):([wb])\]", swapped, start))


@pytest.mark.parametrize("variant", [variant.name for variant in chess5d.variants()])
def test_5d_with_colours_swapped(variant):
    board = chess5d.Board(variant)
    for seed in range(10):
        twin = with_colours_swapped(board)
        assert twin.turn != board.turn
        assert twin._game.evaluation_terms() == board._game.evaluation_terms(), board.position()
        if (turn := board.search(player="random", seed=seed, hash_mb=1).best) is None:
            break
        board.push_turn(turn)


def with_ends_swapped(board):
    """South and North change places, by a mirror across the middle of the table."""
    ranks, mover, seats, rules = board.fen().split()
    swap = str.maketrans("sn", "ns")
    ranks = "/".join(reversed(ranks.translate(swap).split("/")))
    return gype.Board.from_fen(f"{ranks} {mover.translate(swap)} {seats} {rules}")


@pytest.mark.parametrize("seed", range(4))
def test_gype_with_ends_swapped(seed):
    board = gype.Board(chaos=seed % 2 == 0, noblock=seed % 4 < 2, random_start=True, seed=seed)
    while not board.is_game_over() and board.ply() < 120:
        terms = with_ends_swapped(board)._game.evaluation_terms()
        assert terms == pytest.approx(board._game.evaluation_terms()), board.fen()
        board.push(board.search(player="greedy", seed=seed, hash_mb=1).best)
