import pytest
from support import run, tangle

import pyboard
from pyboard.gype import Board

MIDDLE = "2nF7/10/10/10/10/4nS5/10/3nB6/1sE1sF2sHnT2/1sB1sT6 s sn -"


@pytest.mark.parametrize(
    ("rules", "move", "cause"),
    [
        ("-", "b2-b3", "b2 shows an Ear and cannot move"),
        ("-", "b1-c2", "b1 shows a Book and cannot move to c2"),
        ("-", "d2-d3", "d3 is taken"),
        ("-", "d2-c1", "c1 is on the home row"),
        ("-", "d2:f4", "e3 has no die to jump"),
        ("-", "d1:d3", "d3 is taken"),
        ("-", "d3-d4", "South is to move and has no die on d3"),
        ("-", "g2-i3", "two paths roll different dice"),
        ("-", "d2:d4=EH", "gives 2 faces, but the dice to roll are on d3"),
        ("-", "d2:d4=X", "holds a face other than"),
        ("-", "d2d3", "is not a move"),
        ("-", "a1@", "is not a move"),
        ("chaos", "d2:d4:f6", "f6 is in the far half"),
    ],
)
def test_bad_moves_name_the_cell_and_the_rule(rules, move, cause):
    board = Board.from_fen(MIDDLE.replace("-", rules))
    with pytest.raises(pyboard.InputError, match=cause):
        board.push(move)
    assert board.fen() == MIDDLE.replace("-", rules)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1sB1sT6", "sB2sT6", "a1 is a corner"),
        ("1sE1", "sE2", "a2 is on a row at South's side"),
        ("nB", "wB", "West's, who is not in play"),
        ("nB6", "nB7", "rank 3 is not ten cells wide"),
        ("nB", "nX", "the die on d3 needs"),
        (" s ", " e ", "not in play"),
        (" sn ", " se ", "sn, swn or swne"),
        ("-", "calm", "the rules are"),
        (" -", "", "four fields"),
    ],
)
def test_bad_positions(old, new, cause):
    with pytest.raises(pyboard.InvalidPositionError, match=cause):
        Board.from_fen(MIDDLE.replace(old, new))


def test_what_a_frontend_asks():
    board = Board.from_fen(MIDDLE)
    assert board.next_hops("d2") == ["d4"] and board.next_hops("d2:d4") == ["d2", "f6"]
    assert {"d4", "f6", "d2", "e3"} <= set(board.destinations("d2"))
    assert [(str(move), move.rolled) for move in board.hat_paths("g2", "i3")] == [
        ("g2-i2-i3", ("h2",)),
        ("g2-g3-i3", ()),
    ]
    assert board.parse_move("d2:d4:d2:d4") == board.parse_move("d2:d4")
    assert board.dice()["g2"] == "sH" and board.bitboards().shape == (11, 2)


def test_dice_are_explicit():
    board = Board.from_fen(MIDDLE)
    board.push("d2:d4:f6", rolls="??")
    assert board.fen().count("?") == 2 and board.perft(1) == 36
    with pytest.raises(pyboard.IllegalMoveError, match="d3 waits to be rolled"):
        board.search(depth=1)
    board.roll("E")
    board.roll("H")
    assert board.move_stack == ["d2:d4:f6=EH"]
    assert str(board.pop()) == "d2:d4:f6" and board.fen() == MIDDLE


def test_a_seed_rolls_as_the_manual_says():
    def mix(x):
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    def combine(state, value):
        return mix((state + 0x9E3779B97F4A7C15 * (value + 1)) % 2**64)

    board = Board(seed=7)
    for ply, (cell, index) in enumerate([("d1", 3), ("c10", 92)] * 10):
        board.push(f"{cell}@")
        assert board.dice()[cell][1] == "FBSTEH"[combine(combine(mix(7), ply), index) % 6]


def test_setting_up():
    assert all("E" not in Board(4, random_start=True, seed=seed).fen() for seed in range(30))
    board = Board(3)
    board.reorder("w", "FFBBSSTT")
    assert board.order("w") == "FFBBSSTT" and sorted(board.best_order("w")) == sorted("FFBBSSTT")
    with pytest.raises(pyboard.IllegalMoveError, match="not an order"):
        board.reorder("s", "FFFFFFFF")
    board.push("b1@")
    with pytest.raises(pyboard.IllegalMoveError, match="only before play"):
        board.reorder("w", "STBFFBTS")


def test_noblock():
    fen = "1nFnFnFnFnFnFnF2/8sB1/10/10/10/10/10/10/10/1sB8 s sn "
    for rules, winner in (("-", "none"), ("noblock", "s")):
        board = Board.from_fen(fen + rules)
        board.push("i9-i10")
        assert board.status() == winner


def test_a_tangle_is_lazy():
    board = Board.from_position(tangle())
    assert next(iter(board.legal_moves)) in board.legal_moves
    assert board.legal_moves.count(10) == 10 and board.search(nodes=500).best in board.legal_moves


def test_divide_with_rolls_adds_up():
    lines = run("perft", 2, "--game", "gype", "--rolls", "--divide", "--threads", 2).stdout.splitlines()
    assert sum(int(line.split()[-1]) for line in lines[:24]) == 4096 == int(lines[-1].split()[-1])
