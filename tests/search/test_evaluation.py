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
        assert twin._game.evaluate() == board._game.evaluate(), board.position()
        if (turn := board.search(player="random", seed=seed, hash_mb=1).best) is None:
            break
        board.push_turn(turn)


@pytest.mark.parametrize("seed", range(4))
def test_5d_in_a_mirror(seed):
    board = chess5d.Board("turn_zero")
    while board.ply() < 8:
        mirrored = re.sub(
            r"(?<=\[)[^:]+",
            lambda ranks: "/".join(rank[::-1] for rank in ranks[0].split("/")),
            board.fen().replace("*", ""),
        )
        assert chess5d.Board.from_fen(mirrored)._game.evaluate() == board._game.evaluate(), board.position()
        board.push_turn(board.search(skill=6, seed=seed, hash_mb=1).best)


def test_5d_sees_which_timeline_a_queen_bears_on():
    """Each multiverse has the same three boards, so a sum of boards could not tell them apart."""
    queen, exposed, sheltered = (
        "1q4k1/5ppp/8/8/8/8/2Q2PPP/6K1",
        "8/5ppp/8/1k6/8/8/5PPP/6K1",
        "6k1/5ppp/8/8/8/8/5PPP/6K1",
    )

    def score(*boards):
        fen = " ".join(f"[{board}:{line}:1:w]" for line, board in enumerate(boards, -1))
        return chess5d.Board.from_fen(fen)._game.evaluate()

    assert abs(score(queen, exposed, sheltered) - score(queen, sheltered, exposed)) > 20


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
        unrolled = gype.Board.from_fen(board.fen())
        assert with_ends_swapped(board)._game.evaluate() == unrolled._game.evaluate(), board.fen()
        board.push(board.search(player="greedy", seed=seed, hash_mb=1).best)
