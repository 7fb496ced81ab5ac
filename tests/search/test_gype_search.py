"""Gype's chances, lines and manners."""

import json
import random
import re
from itertools import islice
from statistics import mean

import numpy as np
import pytest
from reference import expectimax
from support import run, talk, tangle

import pyboard
from pyboard._selfplay.mixed_starts import gype_starts
from pyboard.gype import Board


def table(dice, mover="s", rules="-"):
    """From words such as "sBd2"."""
    placed = {word[2:]: word[:2] for word in dice.split()}
    ranks = ("".join(placed.get(f"{file}{rank}", ".") for file in "abcdefghij") for rank in range(10, 0, -1))
    text = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
    return Board.from_fen(f"{text} {mover} sn {rules}", seed=1)


def huddle(rng, south, north):
    """Dice on some of these cells."""
    cells = rng.sample(south, 2)
    cells += rng.sample([cell for cell in north if cell not in cells], 2)
    return table(
        " ".join(seat + rng.choice("FBSTEH") + cell for seat, cell in zip("ssnn", cells, strict=True))
    )


def test_a_hop_does_not_freeze_the_die_that_it_rolls():
    board = table("sBd2 nBe2")
    for depth in (2, 3, 4):
        line = board.search(depth=depth).lines[0]
        assert line.pv[0].rolled == ("e2",) and line.chances["n"] > 0.99 and line.score < -300


@pytest.mark.parametrize("depth", [2, 3])
def test_values_are_those_of_exact_expectimax_over_the_network(depth):
    """From depth 3, a good reply that looks bad may be missed, which can only flatter the mover."""
    rng, errors, rounding = random.Random(depth), [], 0.004
    middle = [f"{file}{rank}" for file in "def" for rank in (5, 6)]
    with pyboard.Engine(hash_mb=1) as engine:

        def by_one_move(board):
            return engine.search(board, depth=1).lines[0].chances[board.turn]

        for _ in range(6):
            board, known = huddle(rng, middle, middle), {}
            lines = board.search(depth=depth, multipv=256).lines
            assert {line.pv[0] for line in lines} <= set(board.legal_moves) and len(lines) > 1
            for line in [line for line in lines if len(line.pv[0].rolled) < 3][: 100 if depth == 2 else 3]:
                exact = expectimax.move_chance(board, line.pv[0], depth - 1, by_one_move, known)
                errors.append(line.chances["s"] - exact)
                assert errors[-1] >= -rounding, (board.fen(), line.pv[0])
    assert max(errors) <= rounding if depth == 2 else mean(errors) <= 0.015


@pytest.mark.parametrize("dice", ["sEd9 nEe2", "sEb9 nSe3", "sEd9 nBe2", "sTd8 nEe2", "sFd10 sEg9 nEb2 nHe1"])
def test_a_late_race_gets_its_true_chance(dice):
    board = table(dice)
    least, most = expectimax.bounds(board, 5)
    assert most - least < 0.3
    assert least - 0.001 <= board.search(depth=6).lines[0].chances["s"] <= most + 0.001


def lone_die(seat, arrived, cells, other):
    """Its states, and for each the odds of what follows each move."""
    states = [face + cell for cell in cells for face in "FBSTEH"]
    matrices = []
    for state in states:
        rows = []
        for move in table(f"{arrived} {seat}{state} {other}", seat).legal_moves:
            if move.source == state[1:] and (move.target in cells or move.target[1:] in ("1", "10")):
                faces = "FBSTEH" if move.source in move.rolled else state[0]
                rows.append([(each[1:] == move.target and each[0] in faces) / len(faces) for each in states])
        matrices.append(np.array(rows))
    return states, matrices


@pytest.mark.parametrize("free", ["bi", "ec"])
def test_the_last_dice_get_the_chances_of_the_whole_game(free):
    arrived = " ".join(
        f"{seat}F{file}{rank}"
        for seat, rank, gap in zip("sn", (10, 1), free, strict=True)
        for file in "bcdefghi".replace(gap, "")
    )
    south, north = ([f"{file}{rank}" for file in "bcdefghi" for rank in ranks] for ranks in ("6789", "2345"))
    (ours, our_moves), (theirs, their_moves) = (
        lone_die("s", arrived, south, "nEb2"),
        lone_die("n", arrived, north, "sEb9"),
    )
    exact, rng, errors = expectimax.last_dice_chances(our_moves, their_moves), random.Random(1), []
    with pyboard.Engine(hash_mb=1) as engine:
        while len(errors) < 100:
            own, other = rng.randrange(len(ours)), rng.randrange(len(theirs))
            if ours[own][2] != "6" and theirs[other][2] != "5" and 0.02 < exact[own, other] < 0.98:
                line = engine.search(table(f"{arrived} s{ours[own]} n{theirs[other]}"), depth=3).lines[0]
                errors.append(abs(line.chances["s"] - exact[own, other]))
    assert max(errors) < 0.001


def test_only_a_proof_is_certain():
    assert table("sBd8 nBe5").search(depth=3).lines[0].wdl == (1, 0, 0)
    assert table("sBd2 nBg2").search(depth=2).lines[0].chances == {"s": 0, "n": 1}
    assert table("sEd9 nBe8").search(depth=4).lines[0].chances == {"s": 0.999, "n": 0.001}


def test_a_line_can_be_played_whatever_the_dice_show():
    lengths = []
    for seed, start in enumerate(islice(gype_starts(1), 30)):
        board = Board.from_position(start, seed=seed)
        for _ in range(20):
            if not board.is_game_over():
                board.push(board.search(depth=1, hash_mb=1).best)
        lines = board.search(depth=3, multipv=2, hash_mb=1).lines
        assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
        for line in lines:
            assert set(line.chances) == set(board.seats) and sum(line.wdl) == pytest.approx(1)
            lengths.append(len(line.pv))
            for face in "EH":
                played = board.copy()
                for move in line.pv:
                    played.push(move, rolls=face * len(move.rolled) or None)
    assert lengths.count(3) > len(lengths) * 0.7


def test_a_move_that_looks_bad_at_first_can_return():
    """Only a hop that loses ground stops North from winning at once."""
    board = table("sFe4 sFb8 sFc8 sFg8 nHe3")
    worst = {line.pv[0] for line in board.search(depth=1, multipv=256).lines}
    assert len(worst) > 24 and board.search(depth=2).best.rolled == ("e3",)


def test_millions_of_moves_are_not_listed():
    board = Board.from_position(tangle())
    result = board.search(depth=2, multipv=256)
    assert result.depth == 2 and result.nodes < board.perft(1)


BLOCKED = "sFb10 sFc10 sFd10 sFf10 sFg10 sFh10 sFi10 sFe9 nFe10 nFb5 nFc4 nFg3"


def test_a_blocked_race_is_not_shown_as_won():
    for mover in "sn":
        line = table(BLOCKED, mover).search(depth=4).lines[0]
        assert line.chances["s"] <= 0.5 <= line.wdl.draw + 0.01 and abs(line.score) < 10_000


def test_a_seat_that_has_lost_leaves_home():
    board = table(BLOCKED, "n")
    while not board.is_game_over() and board.ply() < 12:
        board.push(board.search(nodes=2000).best)
    assert board.status() == "s"


@pytest.mark.parametrize("skill", [0, 20])
def test_every_race_ends(skill):
    with pyboard.Engine(hash_mb=1) as engine:
        for seed, start in enumerate(islice(gype_starts(2), 60)):
            board = Board.from_position(start, seed=seed)
            while not board.is_game_over() and board.ply() < 200 * len(board.seats):
                board.push(engine.search(board, depth=1, skill=skill, seed=seed).best)
            assert board.is_game_over(), board.position()


def test_it_finishes_round_dice_that_never_move():
    board = table("sFb10 sFc10 sFd10 sFf10 sFg10 sFh10 sFi10 sBe6 nEd9 nEe9 nEf9 nEe8 nEe7 nEd8 nEf8 nFb1")
    while not board.is_game_over() and board.ply() < 100:
        board.push(board.search(nodes=500).best if board.turn == "s" else "b1@")
    assert board.status() == "s"


def test_two_plies_are_counted_as_each_move_and_its_replies():
    """The count reuses what a move leaves of the replies, which a sum over the moves does not."""
    compared = 0
    for seed, start in enumerate(islice(gype_starts(3), 25)):
        board = Board.from_position(start, seed=seed)
        while not board.is_game_over() and board.ply() < 120:
            if board.ply() % 9 == 0 and board.perft(1) < 400:
                dice, replies = board.dice(), 0
                for move in board.legal_moves:
                    board.push(move, rolls="".join(dice[cell][1] for cell in move.rolled) or None)
                    replies += board.perft(1)
                    board.pop()
                assert board.perft(2) == replies, board.fen()
                compared += 1
            board.push(board.search(player="greedy", seed=seed, hash_mb=1).best)
    assert compared > 150


def test_a_score_counts_turns():
    """North needs as long as South, and then three turns more."""
    level, ahead = (table(f"sFb4 sFg4 nF{north} nFi7").search(depth=2).score for north in ("d7", "d10"))
    assert abs(level) < 150 and 120 < ahead - level < 600


def test_every_door_has_the_chances():
    line = json.loads(run("analyse", "--game", "gype", "--depth", 2, "--json").stdout)["lines"][0]
    assert line["chances"] == Board().search(depth=2).lines[0].chances and len(line["pv"]) == 2
    assert re.search(r" s \d\d\.\d% +n \d\d\.\d% ", run("analyse", "--game", "gype", "--depth", 2).stdout)
    lines = talk(
        "ugi",
        "setoption name Seats value 3",
        "setoption name UCI_ShowWDL value true",
        "position startpos",
        "go depth 2",
    )
    win, *chances = re.search(r" wdl (\d+) 0 \d+ chances (\d+) (\d+) (\d+) nodes", lines[-2]).groups()
    assert win == chances[0] and sum(map(int, chances)) == 1000


def test_the_usual_dice_go_back_to_the_default_order():
    board = Board(3)
    board.reorder("w", "FFBBSSTT")
    assert board.best_order("w") == "STBFFBTS"


def test_rolled_dice_get_the_networks_favourite_order():
    board, rng = Board(random_start=True, seed=1), random.Random(1)
    scores = []
    for order in (board.best_order("s"), *("".join(rng.sample(board.order("s"), 8)) for _ in range(30))):
        board.reorder("s", order)
        scores.append(board._game.evaluate())
    assert scores[0] == max(scores) > min(scores)
