"""A check's words and path, and a refusal's reason, are true."""

import json
import random
import re
from itertools import pairwise

import pytest
from reference import chess5d as plain
from reference.compare import random_multiverse

from pyboard import InputError, _core, chess5d, gype

CHECK = re.compile(
    r"(after a pass, )?the (.+) on (White|Black)'s \((.+)T(\d+)\)(\w\d) attacks "
    r"the (.+) on \3's \((.+)T(\d+)\)(\w\d), going (.+)"
)
NAMES = "pawn,brawn,knight,bishop,rook,unicorn,dragon,princess,queen,royal queen,king,common king"
LETTERS = dict(zip(NAMES.split(","), "PWNBRUDSQYKC", strict=True))
# In the reference's order: files, ranks, plies and timelines.
WAYS = {
    "file toward a": (0, -1),
    "file toward h": (0, 1),
    "rank down": (1, -1),
    "rank up": (1, 1),
    "turn back": (2, -2),
    "turn forward": (2, 2),
    "timeline toward Black's side": (3, -1),
    "timeline toward White's side": (3, 1),
}


def after_a_pass(state):
    passed = state
    for line in state.lines:
        if state.is_active(line) and state.last(line) == state.present():
            passed = passed.with_board(line, state.last(line) + 1, state.board(line, state.last(line)))
    return passed


def hold_checks(view, state):
    """Returns the kinds of check that it saw."""
    passed, kinds, found = after_a_pass(state), set(), set()
    lines = dict(zip(view["timeline_names"], (each["line"] for each in view["timelines"]), strict=True))
    phantoms = set()
    for spots, text in zip(view["checks"], view["check_texts"], strict=True):
        needs_pass, attacker, colour, *parts, way = CHECK.fullmatch(text).groups()
        source, target = (
            (ord(square[0]) - 97, int(square[1]) - 1, 2 * int(turn) + (colour == "Black"), lines[line])
            for line, turn, square in (parts[:3], parts[4:])
        )
        assert (plain.kind(passed.at(source)), plain.kind(passed.at(target))) == (
            LETTERS[attacker],
            LETTERS[parts[3]],
        )
        reached = list(source)
        for count, unit, direction in re.findall(r"(\d+) (\w+?)s? (.+?)(?:, | and |$)", way):
            axis, step = WAYS[f"{unit} {direction}"]
            reached[axis] += int(count) * step
        path = [(square % 8, square // 8, ply, line) for line, ply, square in spots]
        assert tuple(reached) == target == path[-1] and path[0] == source
        steps = {tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(path)}
        assert len(steps) == 1 and all(passed.at(each) == "" for each in path[1:-1])
        # Only a leap passes over squares.
        assert attacker == "knight" or all(
            abs(far) <= most for far, most in zip(steps.pop(), (1, 1, 2, 1), strict=True)
        )
        made = {(line, ply) for _, _, ply, line in path if state.board(line, ply) is None}
        assert bool(needs_pass) == bool(made)
        phantoms |= made
        found.add((source, target))
        kinds.add((attacker, len(path) > 2))
    assert phantoms == set(map(tuple, view["phantoms"]))
    assert len(set(view["check_texts"])) == len(view["checks"]) and found == {
        (source, target)
        for source in passed.pieces(1 - state.mover)
        for target in passed.reach(source, True)
        if (token := passed.at(target)) and plain.kind(token) in "KY" and plain.owner(token) == state.mover
    }
    return kinds


def test_each_check_is_a_move_that_its_piece_can_make():
    rng, kinds = random.Random(5), set()
    for _ in range(1500):
        board = random_multiverse(rng)
        kinds |= hold_checks(board.to_dict(), plain.State.parse(board.position()))
    assert {name for name, _ in kinds} == set(LETTERS) and ("bishop", True) in kinds


def played(moves, board=None):
    board = board or chess5d.Board()
    for move in moves.split():
        board.push_san(move)
        board.submit()
    return board


def test_two_checks_by_one_queen_are_told_apart():
    start = "after a pass, the queen on White's (0T6)f7 attacks the king on White's"
    assert sorted(played("e3 d6 Qf3 a6 a3 a5 h3 h6 Qxf7").to_dict()["check_texts"]) == [
        f"{start} (0T5)e8, going 1 turn back, 1 file toward a and 1 rank up",
        f"{start} (0T6)e8, going 1 file toward a and 1 rank up",
    ]


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "(0T1)a1a5", "the pawn on a2 is in the way"),
        ("", "(0T1)b1d2", "White's own pawn stands there"),
        ("e3 e6 a3 a6", "(0T3)f1(0T1)f3", "the pawn on (0T2)f2 is in the way"),
    ],
)
def test_what_is_in_a_pieces_way(moves, move, reason):
    assert played(moves).why_not(move).endswith(f": {reason}")


def test_a_missing_board_is_named():
    board = chess5d.Board.from_fen("[3/3/R1K:-1:1:w] [k2/3/3:0:2:w] [3/3/3:1:1:w]")
    assert board.why_not("(-1T1)a1(1T1)a1").endswith("White has no board (0T1) to cross")
    board = chess5d.Board.from_fen("[4k/5/Pp3/5/4K:0:1:w]")
    assert "en passant needs this timeline's board of one turn earlier" in board.why_not("(0T1)a3b4")


def why_not(game, start, **request):
    return json.loads(
        _core.answer("why_not", json.dumps({"game": game, "start": start, **request}).encode())
    )["reason"]


@pytest.mark.parametrize(
    ("spots", "reason"),
    [
        (
            {"from": [0, 2, 6]},
            "White's (0T1) is in the past, and a move starts on the last board of a timeline",
        ),
        ({"from": [0, 4, 48]}, "White is to move, and that piece is Black's"),
        ({"from": [0, 4, 0]}, "that piece has no move"),
        (
            {"from": [0, 4, 6], "to": [0, 3, 22]},
            "White moves only between White's boards, and that one is Black's (0T1)",
        ),
        ({"from": [0, 4, 6], "to": [0, 4, 22]}, "the knight on g1 cannot reach g3"),
        ({"from": [0, 4, 6], "to": [0, 2, 22]}, None),
        ({"from": [0, 4, 6]}, None),
    ],
)
def test_picking_up_and_putting_down(spots, reason):
    words = ["(0T1)e2e3", "submit", "(0T1)e7e6", "submit"]
    assert why_not("chess5d", "variant Standard", words=words, **spots) == reason


@pytest.mark.parametrize("spot", [[1, 2, 0], [0, 1, 0], [0, 9, 0], [0, 2, 64], [0, 2, -1], [0, 2]])
def test_a_spot_that_is_not_there(spot):
    with pytest.raises(InputError):
        why_not("chess5d", "variant Standard", **{"from": spot})


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("d2-d5", "d5 is 3 cells from d2, and a step is one cell"),
        ("d2-d7", "d7 is 5 cells from d2, and a step is one cell"),
        ("d2-e3", "d2 shows a Book and cannot move to e3"),
        ("d2-d3", "d3 is taken"),
        ("d2:d4:e4", "e4 is a step from d4, and after a hop a die can only hop again"),
        ("d2:d4:e7", "e7 is not a hop from d4: a hop is two cells in a line"),
        ("d2:d4:d6", "d6 is in the far half, which the Rule of Chaos closes while another die is at home"),
        ("d2:d4:f4", "e4 has no die to jump"),
        ("d2-d4-e4", "only a Hat moves by way of another cell, and a step is one cell"),
        ("g5-g8", "g5 shows a Hat, and g8 is not a knight's move away"),
        ("g5:g7", "g5 shows a Hat, which moves like a knight and never chains"),
        ("g5-h7", "h7 is in the far half, which the Rule of Chaos closes while another die is at home"),
    ],
)
def test_a_gype_move_is_judged_by_its_shape_and_then_its_landing(move, reason):
    board = gype.Board.from_fen("2nF7/10/10/10/10/3nB2sH3/10/3nB6/3sB6/1sS8 s sn chaos")
    assert board.why_not(move).endswith(reason)
