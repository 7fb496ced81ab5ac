"""Wide positions, in which an exact answer takes work."""

import json

import pytest
from support import hard_position, run, talk

import pyboard
from pyboard import chess5d


def test_a_verdict_that_is_stopped_is_unknown_and_never_mate(tmp_path):
    board = chess5d.Board.from_position(hard_position("kings-28"))
    for question in (board.status, board.outcome):
        with pytest.raises(pyboard.StoppedError, match="stopped"):
            question(timeout=0)
    assert talk(f"position {board.position()}", "query status", "stop") == ["response unknown"]
    (tmp_path / "game").write_text(str(pyboard.Game.from_board(board)))
    report = json.loads(run("check", "--json", "--timeout", 0, tmp_path / "game", status=1).stdout)
    assert report["status"] == "unknown"
