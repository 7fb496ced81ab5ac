"""What a frontend draws and asks."""

import json
import random
import re
from contextlib import nullcontext

import pytest
from reference import gype as plain_gype
from reference.chess5d import State, move_text
from reference.compare import random_multiverse, random_table
from support import talk

from pyboard import chess5d, gype

HAT = "2nF7/10/10/10/10/10/10/10/6sHnT2/10 s sn -"


def played(*moves, variant="Standard"):
    board = chess5d.Board(variant)
    for move in moves:
        board.submit() if move == "/" else board.push_san(move)
    return board


@pytest.mark.parametrize("seed", range(4))
def test_viable_moves_are_those_after_which_the_reference_can_finish(seed):
    rng = random.Random(seed)
    dead_ends = 0
    for _ in range(60):
        board = random_multiverse(rng)
        for _ in range(2):
            moves = list(board.legal_moves)
            if not 0 < len(moves) < 20:
                break
            state = State.parse(board.position().partition(" moves ")[0])
            state = state.play_text(board.position().partition(" moves ")[2])[0]
            expected = {
                move_text(move) for move in state.moves() if next(state.play(move)[0].each_turn(), None)
            }
            assert set(map(str, board.viable_moves())) == expected, board.position()
            dead_ends += len(moves) - len(expected)
            board.push(rng.choice(moves))
    assert dead_ends > 0


def test_an_unfinished_turn_is_shown():
    board = played("Nf3", "/", "e6", "/", "N>>(0T1)f5")
    view = board.to_dict()
    assert view["timeline_names"] == ["0", "1"] and (view["last_turn_moves"], view["pending_moves"]) == (1, 1)
    assert view["timelines"][1]["boards"][0][37] == "N" and view["why_not_submit"] is None
    (answer,) = [line for line in talk("5duci", f"position {board.position()}", "query view") if "{" in line]
    assert json.loads(answer.removeprefix("response ")) == view


def test_a_check_names_its_attacker_and_its_royal():
    view = played("e3", "/", "f6", "/", "Qe2", "/", "Nc6", "/", "Qh5", "/").to_dict()
    assert view["check"] and len(view["checks"]) == len(view["check_texts"]) > 0
    assert all("queen" in text and "king" in text for text in view["check_texts"])


def test_why_not_agrees_with_push():
    rng = random.Random(1)
    reasons = set()
    for _ in range(60):
        table = random_table(rng)
        for _ in range(rng.randrange(40)):
            table.push(table.search(player="greedy", seed=1, hash_mb=1).best)
        multiverse = played("Nf3", "/", "e6", "/")
        cells = list(table.dice())
        for _ in range(30):
            cell = rng.choice(cells)
            near = f"{chr(ord(cell[0]) + rng.randint(-2, 2))}{int(cell[1:]) + rng.randint(-2, 2)}"
            squares = [rng.choice("efg") + rng.choice("1235") for _ in range(2)]
            for board, move in (
                (table, cell + rng.choice("-:") + near),
                (multiverse, f"(0T{rng.randint(1, 2)}){squares[0]}{rng.choice(('', '(0T1)'))}{squares[1]}"),
            ):
                reason = board.why_not(move)
                reasons.add(reason)
                with pytest.raises(ValueError, match=re.escape(reason)) if reason else nullcontext():
                    board.copy().push(move)
    assert None in reasons and len(reasons) > 15


def test_choices_reach_what_the_reference_reaches():
    rng = random.Random(2)
    chains = 0
    for _ in range(12):
        board = random_table(rng)
        for _ in range(rng.randrange(10, 40)):
            board.push(board.search(player="greedy", seed=1, hash_mb=1).best)
        expected = {}
        for first, last, rolled in plain_gype.State.parse(board.fen()).moves():
            expected.setdefault(plain_gype.name(first), set()).add(
                (plain_gype.name(last), frozenset(map(plain_gype.name, rolled)))
            )
        for cell, moves in expected.items():
            choices = board.choices(cell)
            offered = {(end, frozenset()) for end in choices["steps"]}
            offered |= {
                (path[2], frozenset(rolls))
                for path, rolls in zip(choices["hats"], choices["hat_rolls"], strict=True)
            }
            offered |= {(end, frozenset(rolls)) for end, rolls in choices["route_rolls"].items()}
            assert offered <= moves and {end for end, _ in offered} | {cell} == {end for end, _ in moves}
            chains += len(choices["routes"])
    assert chains > 20


def test_a_hats_paths_have_their_dice():
    choices = gype.Board.from_fen(HAT).choices("g2")
    rolls = dict(zip(map("-".join, choices["hats"]), choices["hat_rolls"], strict=True))
    assert (rolls["g2-i2-i3"], rolls["g2-g3-i3"]) == (["h2"], [])


def test_rolled_dice_are_followed_until_their_seat_moves_again():
    board = gype.Board(3)
    board.push("d1@=F")
    board.push("a4@=B")
    assert board.to_dict()["rolled_since"] == {"s": ["a4", "d1"], "w": ["a4"], "n": ["a4", "d1"]}
    board.push("d10-d9")
    board.push("d1-d2")
    assert board.to_dict()["rolled_since"] == {"s": [], "w": ["a4"], "n": []}


def test_zones_and_the_reason_for_a_win():
    zones = gype.Board(chaos=True).to_dict()["zones"]["s"]
    assert (zones["home"][0], zones["goal"][0]) == ("b1", "b10")
    assert "a5" in zones["barred"] and "e6" in zones["closed"] and "e5" not in zones["closed"]
    won = gype.Board.from_fen("1sFnFnFnFnFnFnFnF1/10/10/10/4sF5/10/10/10/10/10 n sn noblock")
    assert "noblock" in won.to_dict()["why_won"] and gype.Board().to_dict()["why_won"] is None
