import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from support import PYBOARD, run, scripted

from pyboard import chess, chess5d, gype


def other(habit):
    return shlex.join([sys.executable, str(Path(__file__).with_name("other_engine.py")), habit])


def against(command, depth, *options, status=1):
    return json.loads(run("perft", depth, "--against", command, "--json", *options, status=status).stdout)


@pytest.mark.parametrize("habit", ["no-jumps", "no-jumps-totals"])
def test_it_descends_to_a_planted_fault(habit):
    found = against(other(habit), 3, "--variant", "Very Small - Open")
    board = chess5d.Board.from_position(found["position"])
    jumps = {str(turn) for turn in board.legal_turns if str(turn).count("(") > 1}
    assert (board.ply(), found["depth"], found["ours"] - found["theirs"]) == (2, 1, len(jumps)) and jumps
    assert set(found["missing"]) == (jumps if habit == "no-jumps" else set()) and found["extra"] == []


def test_an_extra_turn_is_printed_with_its_position():
    lines = run(
        "perft", 3, "--variant", "Very Small - Open", "--against", other("twice"), status=1
    ).stdout.splitlines()
    first = next(iter(chess5d.Board.from_position(lines[0].removeprefix("position ")).legal_turns))
    assert lines[2:] == [f"extra: {first}"]


def test_a_fault_in_gype():
    found = against(other("no-long-paths"), 3, "--game", "gype")
    board = gype.Board.from_position(found["position"])
    assert found["missing"] and all(len(board.parse_move(move).path) > 2 for move in found["missing"])


def test_engines_that_agree():
    assert against(other("sound"), 1, "--variant", "Standard - Two Timelines", status=0)["theirs"] > 400
    assert against(shlex.join(PYBOARD), 2, "--game", "gype", "--rolls", status=0)["ours"] == 4096


def test_stockfish_agrees():
    if not (stockfish := shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")):
        pytest.skip("Stockfish is not installed")
    kiwipete = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    assert against(stockfish, 4, "--game", "chess", "--position", kiwipete, status=0)["theirs"] == 4085603


def test_an_engine_that_fails_is_named():
    assert (
        "the other engine failed (crash"
        in run("perft", 1, "--against", shlex.join([sys.executable, "-c", ""]), status=1).stderr
    )


@pytest.mark.parametrize(
    "board", [chess5d.Board("Very Small - Open"), gype.Board(3), chess.Board()], ids=type
)
def test_divide(board):
    shares = board.divide(3)
    assert set(shares) == set(board.legal_turns) and sum(shares.values()) == board.perft(3)
    assert set(board.divide(1).values()) == {1} and board.divide(0) == {}


SUITE = """id jumps
position variant Very Small - Open moves (0T1)a2a3 submit (0T1)d3d2 submit
status none
perft 1 {}

id gype
game gype
position startpos
perft 1 24
"""


def test_a_suite_is_put_to_the_other_engine():
    position = SUITE.splitlines()[1].removeprefix("position ")
    suite = SUITE.format(chess5d.Board.from_position(position).perft(1))
    mate = "\nid mate\ngame chess\nposition fen 7k/8/8/8/8/8/R7/1R4K1 w - - 0 1\nmate 2\n"

    def report(command, text, status):
        return run(
            "perft", "--suite", "-", "--against", command, stdin=text, status=status
        ).stdout.splitlines()

    assert report(shlex.join(PYBOARD), suite + mate, 0) == ["4 passed, 0 failed"]
    wrong, skipped, total = report(other("no-jumps"), suite, 1)
    assert wrong.startswith("-:1: jumps: perft 1: expected") and skipped.startswith("1 skipped")
    assert total == "1 passed, 1 failed"


def test_an_engine_that_crashes_fails_that_line_and_gets_the_next(tmp_path):
    suite = "id start\nposition startpos\nperft 1 20\nperft 2 440\n"
    result = run(
        "perft", "--suite", "-", "--against", scripted("crash", tmp_path / "pids"), stdin=suite, status=1
    )
    assert result.stdout.count("(crash") == 2 == len((tmp_path / "pids").read_text().splitlines())
