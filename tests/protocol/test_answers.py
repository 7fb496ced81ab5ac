"""Every search ends with an answer, from the search or from a Python function."""

import sys

import chess
import chess.engine
import pytest
from support import output_of, talk

FUNCTION = """
import pyboard

def first(board):
    print("a stray line")
    return [next(iter(board.legal_turns)), "nonsense"][board.ply()] if board.ply() < 2 else 1 / 0

pyboard.run_engine(first)
"""


@pytest.mark.parametrize("handshake", ["5duci", "ugi", "uci"])
@pytest.mark.parametrize(
    "words",
    [
        "depth 1 foo",
        "depth 245 nodes 99",
        "depth 0",
        "mate 0",
        "winc -1 depth 1",
        "nodes -1",
        "depth x nodes 9",
        "depth nodes 9",
        "movetime -5",
        f"nodes {'9' * 5000} depth 1",
        "movestogo -3 wtime 50 p1time 50",
        "depth 1 searchmoves a1a8",
    ],
    ids=lambda words: words[:20],
)
def test_a_faulty_go_gets_a_remark_and_a_move(handshake, words):
    lines = talk(handshake, f"go {words}")
    assert any(line.startswith("info string") for line in lines)
    assert lines[-1].startswith("bestmove ") and lines[-1] != "bestmove 0000"


def test_an_illegal_searchmove_leaves_the_others():
    assert talk("uci", "go depth 2 searchmoves e2e5 h2h3 0000")[-1] == "bestmove h2h3"


def test_a_search_that_fails_still_answers():
    assert talk("ugi", "position startpos moves d1@=?", "go depth 1")[-1] == "bestmove 0000"
    assert talk("go " + "x" * (17 << 20))[-1] == "nobestmove"


def test_a_function_is_an_engine():
    turns = ["", " moves d1-d2", " moves d1-d2 d10-d9"]
    commands = "ugi\n" + "".join(f"position startpos{each}\ngo\n" for each in turns) + "go perft 1\n"
    lines = output_of(sys.executable, "-c", FUNCTION, input=commands).splitlines()
    answers = [line for line in lines if line.startswith("bestmove")]
    assert (
        lines[0] == "id name first" and "a stray line" not in lines and lines[-1].startswith("Nodes searched")
    )
    assert answers[1:] == ["bestmove 0000"] * 2 and answers[0] != answers[1] and "=" not in answers[0]
    assert any("first raised ZeroDivisionError" in line for line in lines)
    with chess.engine.SimpleEngine.popen_uci([sys.executable, "-c", FUNCTION]) as engine:
        assert engine.play(chess.Board(), chess.engine.Limit(depth=245)).move in chess.Board().legal_moves


@pytest.mark.parametrize(
    ("commands", "score"),
    [
        (("uci", "position startpos moves f2f3 e7e5 g2g4 d8h4"), "score mate 0"),
        (("uci", "position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), "score cp 0"),
        (("5duci", "position fen [k2/1Q1/2K:0:1:b]"), "score mate 0"),
        (("ugi", "position fen 10/4sB5/10/10/10/10/10/10/4nB5/10 s sn - moves e9-e10"), "score mate 0"),
    ],
)
def test_a_finished_position_has_a_score(commands, score):
    assert talk(*commands, "go depth 2")[-2].startswith(f"info depth 0 {score} ")
