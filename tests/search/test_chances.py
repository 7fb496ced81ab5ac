"""What a score says of the result, and the levels of skill."""

import random
import re
import runpy
from itertools import pairwise

import pytest
from support import ROOT, hard_position, talk

from pyboard import chess, chess5d

LEVELS = (0, 6, 13, 17)


@pytest.mark.parametrize("board", [chess5d.Board("Small"), chess.Board()], ids=repr)
def test_chances_follow_the_scores(board):
    lines = board.search(depth=3, multipv=20).lines
    assert all(sum(line.wdl) == pytest.approx(1) and min(line.wdl) >= 0 for line in lines)
    points = [line.wdl.win + line.wdl.draw / 2 for line in lines]
    assert points == pytest.approx(sorted(points, reverse=True), abs=0.001) and points[0] > points[-1]


@pytest.mark.parametrize(("nodes", "scale"), [(300, 247), (1500, 213), (50_000, 150), (200_000, 150)])
def test_chances_are_on_the_curve_that_the_trainer_checks(nodes, scale):
    search_curve = runpy.run_path(str(ROOT / "tools" / "training" / "calibration.py"))["search_curve"]
    assert search_curve(nodes) == pytest.approx((scale, 0.85), rel=0.005)  # as the manual states it
    result = chess5d.Board("Small").search(nodes=nodes, multipv=20)
    assert any(100 < abs(line.score) < 600 for line in result.lines)
    for line in result.lines:
        if line.mate is None:
            expected = search_curve(result.nodes).chances(line.score)
            assert line.wdl.win + line.wdl.draw / 2 == pytest.approx(expected, abs=0.002)


def test_only_a_mate_is_certain():
    assert chess5d.Board.from_position(hard_position("mate-in-1")).search(mate=1).lines[0].wdl == (1, 0, 0)
    queens = " ".join(f"[7k/5ppp/8/8/8/8/PPPP4/KQQQ4:{line}:1:b]" for line in (-1, 0, 1))
    line = chess5d.Board.from_fen(queens).search(depth=1).lines[0]
    assert line.mate is None and 0.9 < line.wdl.loss < 1


@pytest.mark.parametrize("handshake", ["5duci", "uci"])
def test_the_protocol_shows_them_when_asked(handshake):
    lines = talk(handshake, "go depth 1", "setoption name UCI_ShowWDL value true", "go depth 1")
    infos = [line for line in lines if line.startswith("info depth")]
    assert " wdl " not in infos[0]
    assert sum(map(int, re.search(r"score cp -?\d+ wdl (\d+) (\d+) (\d+) nodes", infos[-1]).groups())) == 1000


def test_a_weak_level_reports_only_the_best_mate_that_it_sees():
    rng = random.Random(5)
    reported = overlooked = 0
    for _ in range(60):
        board = chess5d.Board(rng.choice(["Very Small", "Small"]))
        while board.ply() < 10 and board.legal_turns and board.legal_turns.count(300) < 300:
            skill, seed = rng.choice(LEVELS), rng.getrandbits(32)
            lines = board.search(skill=skill, seed=seed, multipv=60, hash_mb=1).lines
            if (mate := lines[0].mate) is not None:
                assert lines[0].score == max(line.score for line in lines), board.position()
                assert mate < 0 or board.solve(mate).verdict == "proved", board.position()
            reported += mate is not None
            overlooked += mate is None and any((line.mate or 0) > 0 for line in lines)
            board.push_turn(lines[0].pv[0])
    assert reported > 10 and overlooked > 0


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise((*LEVELS, 20))))
def test_each_level_beats_the_one_below(weaker, stronger):
    # Full strength shows only where the nodes outlast the expert's depth.
    nodes = 20_000 if stronger == 20 else 8000
    wins = 0
    for game in range(20):
        board = chess5d.Board("turn_zero")
        while not board.is_game_over() and board.ply() < 200:
            skill = stronger if board.ply() % 2 == game % 2 else weaker
            board.push_turn(board.search(skill=skill, seed=game, nodes=nodes, hash_mb=1).best)
        wins += board.is_checkmate() and board.ply() % 2 != game % 2
    assert wins > 10
