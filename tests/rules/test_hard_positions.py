"""Wide positions, in which an exact answer takes work."""

import json
import sys
from itertools import islice

import pytest
from support import SAMPLES, hard_position, many_timelines, output_of, run, slow_position, talk, unix_only

import pyboard
from pyboard import chess5d
from pyboard.batch import Batch


def test_a_verdict_that_is_stopped_is_unknown_and_never_mate(tmp_path):
    board = chess5d.Board.from_position(slow_position())
    for question in (board.status, board.outcome):
        with pytest.raises(pyboard.StoppedError, match="stopped"):
            question(timeout=0)
    assert talk(f"position {board.position()}", "query status", "stop") == ["response unknown"]
    (tmp_path / "game").write_text(str(pyboard.Game.from_board(board)))
    report = json.loads(run("check", "--json", "--timeout", 0, tmp_path / "game", status=1).stdout)
    assert report["status"] == "unknown"


@pytest.mark.parametrize("name", ["unicorns-21", "dragons-62", "kings-28"])
def test_every_caller_finds_a_legal_turn(name):
    board = chess5d.Board.from_position(hard_position(name))
    assert not board.is_game_over()
    listed = list(islice(board.legal_turns, 5))
    assert len(set(listed)) == 5
    for turn in (*listed, board.search(nodes=1).best, board.search(player="random").best):
        assert turn in board.legal_turns


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_threads_share_one_tangled_count(threads):
    board = chess5d.Board.from_position((SAMPLES / "tangled.position").read_text().strip())
    assert board.perft(1, threads=threads) == 5_111_862_787


def test_a_wide_stalemate_is_proved():
    board = chess5d.Board.from_position(hard_position("dragons-27"))
    assert (board.status(), board.perft(1), board.search(nodes=1).best) == ("stalemate", 0, None)
    assert not board.legal_turns


def test_more_empty_boards_than_pieces_to_fill_them():
    """Each way to share out the pieces fails, and there are 19! of those."""
    boards = ("Q2/3/3" if line % 2 else "3/3/3" for line in range(39))
    board = chess5d.Board.from_fen(" ".join(f"[{text}:{line}:1:w]" for line, text in enumerate(boards, -19)))
    assert board.status() == "stalemate"


def test_a_batch_starts_where_a_turn_is_hard_to_find():
    board = chess5d.Board.from_position(hard_position("unicorns-21"))
    assert (
        Batch("chess5d", 1, position=board.position(), window_timelines=64, window_turns=4).legal_mask().any()
    )


def test_a_search_that_is_stopped_before_its_first_turn_says_so():
    said = talk(f"position {slow_position()}", "go infinite", "stop")
    assert said == ["info string stopped before a legal turn was known", "nobestmove"]


def test_a_tangled_count():
    turns = chess5d.Board.from_position(hard_position("turn-zero-9")).legal_turns
    limits = (0, 100_000, 100_001, 10**9, 2**63)
    assert [turns.count(limit) for limit in limits] == [*limits[:-1], 1_034_979_680_059_188]


def test_many_boards_that_have_little_to_do_with_each_other():
    board = chess5d.Board.from_fen(many_timelines(61, "2/2/PP"))
    assert board.perft(1) == 2**61


def test_a_search_near_the_limit_on_t():
    board = chess5d.Board.from_position("size 3x3 odd fen [k2/3/2K:0:4094:w]")
    for turn in board.search(depth=8).pv:
        board.push_turn(turn)
    assert board.ply() > 1


def in_its_own_process(script, position):
    prelude = (
        "import resource, sys; from pyboard import chess5d; board = chess5d.Board.from_position(input());"
    )
    return output_of(sys.executable, "-c", prelude + script, input=position).split()


@unix_only
def test_a_verdict_stays_within_its_memory():
    script = "print(board.status(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    status, peak = in_its_own_process(script, hard_position("queens-73"))
    assert status == "none" and int(peak) * (1 if sys.platform == "darwin" else 1024) < 512 << 20


@unix_only
def test_the_solvers_tree_is_not_freed_by_the_thread_that_answers():
    # This asks which thread has worked, and not how fast.
    script = (
        "import time; others = lambda: time.process_time() - time.thread_time(); before = others();"
        "board.solve(4, nodes=300_000); time.sleep(0.5); print(others() - before)"
    )
    assert float(in_its_own_process(script, hard_position("solver-late"))[0]) > 0.001
