"""pyboard.Engine: warm between searches, and in the background."""

import subprocess
import sys
import time

import pytest
from support import PATIENCE, talk

import pyboard
from pyboard import chess, chess5d, gype

BOARDS = [chess5d.Board("two_timelines"), gype.Board(), chess.Board()]


def first_result(job):
    deadline = time.monotonic() + PATIENCE
    while job.latest is None and time.monotonic() < deadline:
        time.sleep(0.001)
    return job.latest


@pytest.mark.parametrize("board", [chess5d.Board(), chess.Board()], ids=["5D", "orthodox"])
def test_it_stays_warm_until_it_is_cleared(board):
    cold = board.search(depth=5)
    with pyboard.Engine() as engine:
        first, second = (engine.search(board, depth=5) for _ in range(2))
        engine.clear()
        third = engine.search(board, depth=5)
    assert (first.lines, first.nodes) == (third.lines, third.nodes) == (cold.lines, cold.nodes)
    assert second.nodes < first.nodes


def test_what_holds_on_one_size_of_board_is_not_used_on_another():
    small, large = (chess5d.Board.from_fen(f"[{top}k2/3/1RK:0:1:w]") for top in ("", "3/"))
    engine = pyboard.Engine()
    engine.search(small, depth=5)
    warm, cold = engine.search(large, depth=5), large.search(depth=5)
    assert (warm.lines, warm.nodes) == (cold.lines, cold.nodes)


def test_the_protocol_repeats_a_search_that_has_no_clock():
    lines = talk("go depth 5", "go movetime 30", "go depth 5")
    ends = [lines[index - 1] for index, line in enumerate(lines) if line.startswith("bestmove")]
    assert ends[0].partition(" nps")[0] == ends[2].partition(" nps")[0]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("board", BOARDS, ids=["5D", "Gype", "orthodox"])
def test_a_background_search_works_on_a_copy_until_it_is_stopped(board, threads):
    played = board.copy()
    with pyboard.Engine(threads=threads) as engine:
        job = engine.start(played)
        played.push_turn(first_result(job).best)
        with pytest.raises(pyboard.StoppedError):
            job.wait(timeout=0.02)
        assert not job.done
        result = job.stop()
        assert job.done and result.best in board.legal_turns and result == job.latest == job.wait()
        assert engine.start(board, depth=2, multipv=2).wait().depth == 2


def test_a_new_call_stops_the_background_search():
    engine, board = pyboard.Engine(), chess5d.Board()
    for call in (
        lambda: engine.search(board, depth=1),
        lambda: engine.start(board),
        engine.clear,
        engine.close,
    ):
        job = engine.start(board)
        call()
        assert job.done and job.wait().best in board.legal_turns
    with pytest.raises(pyboard.InputError, match="closed"):
        engine.search(board)


def test_bad_requests_fail_at_the_call():
    engine, board = pyboard.Engine(), chess5d.Board()
    with pytest.raises(pyboard.LimitError, match="128"):
        engine.start(board, depth=129)
    with pytest.raises(pyboard.IllegalMoveError):
        engine.start(board, root_moves=["(0T1)e2e5"])
    with pytest.raises(TypeError, match="deep"):
        engine.search(board, deep=3)
    with pytest.raises(pyboard.InputError, match="busy"):
        engine.search(board, depth=2, on_depth=lambda _: engine.clear())
    with pytest.raises(pyboard.LimitError, match="threads"):
        pyboard.Engine(threads=0)
    assert engine.search(board, depth=1).best in board.legal_turns


def test_a_forgotten_search_does_not_hold_up_the_exit():
    program = "import pyboard; job = pyboard.Engine(threads=2).start(pyboard.chess5d.Board())"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (result.returncode, result.stderr) == (0, b"")
