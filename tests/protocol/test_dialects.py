import re
import signal

import chess
import chess.engine
import pytest
from support import PATIENCE, PYBOARD, LiveEngine, run, talk, unix_only

from pyboard import chess5d, gype

MATE = "position variant Standard moves (0T1)e2e3 submit (0T1)f7f6 submit (0T2)d1e2 submit (0T2)b8c6 submit"
ROLLED = "position startpos moves d1@=?"


def test_5duci():
    lines = talk(
        "5duci",
        "isready",
        "5ducinewgame",
        "position startpos moves (0T1)e2e3 submit",
        "go depth 3",
        "isready",
    )
    assert lines[:2] == ["5duciok", "readyok"] and lines[-1] == "readyok"
    assert re.fullmatch(
        r"info depth 3 score cp -?\d+ nodes \d+ nps \d+ time \d+ pv (\S+ submit ?)+", lines[-3]
    )
    assert re.fullmatch(r"bestmove \(0T1\)\S+", lines[-2])
    assert talk("query p1turn", "quit", "isready") == ["response true", "bye"]


def test_mates():
    assert "score mate 1 " in talk(MATE, "go mate 1")[-2]
    lines = talk(
        f"{MATE} (0T3)e2h5 submit", "query status", "query result", "query gameover", "query softmate", "go"
    )
    assert lines[:4] == ["response checkmate", "response p1win", "response true", "response false"]
    assert lines[-1] == "nobestmove"


def test_in_the_middle_of_a_turn():
    start = talk("query fen")
    lines = talk("position startpos moves (0T1)e2e3", "query fen", "go perft 1", "go depth 2")
    assert lines[:3] == [*start, "submit: 1", "Nodes searched: 1"] and lines[-1] == "bestmove"
    assert talk("position fen [r2/3/1K1:0:1:w] moves (0T1)b1a1", "query status", "go depth 1")[::2] == [
        "response none",
        "nobestmove",
    ]
    assert talk("ugi", ROLLED, "go perft 1")[-1] == "Nodes searched: 6"
    assert talk("ugi", ROLLED, "go depth 1")[-2] == "info string error: the die on d1 waits to be rolled"


def test_an_engine_never_plays_from_a_stale_position():
    lines = talk(
        "position variant Small",
        "position startpos moves (0T1)e2e5",
        "query fen",
        "go depth 1",
        "position startpos",
        "go depth 1",
    )
    assert "(0T1)e2e5" in lines[0] and lines[1] == f"response {chess5d.Board('Small').fen()}"
    assert lines[2:4] == [lines[0], "nobestmove"] and lines[-1].startswith("bestmove (0T1)")


@pytest.mark.parametrize(
    "command",
    [
        "go perft x",
        "go perft 129",
        "go perft 1 sideways",
        "go perft 2 rolls",
        "go setup",
        "setoption name Hash value 0",
        "setoption name Nothing value 1",
        "setoption",
        "query",
        "query what",
        "position",
    ],
)
def test_a_bad_command_gets_one_error(command):
    lines = talk(command, "no such command", "isready")
    assert len(lines) == 2 and lines[0].startswith("info string error: ") and lines[1] == "readyok"


def test_input_as_people_send_it():
    text = "\ufeffugi\r\n\r\n  setoption   name  skilllevel value 3\r\n"
    text += "setoption name MOVE OVERHEAD value 5\r\n\tisready \r\n"
    assert run(stdin=text).stdout.splitlines()[-2:] == ["ugiok", "readyok"]
    assert talk("uci", "joho isready")[-1] == "readyok"


def test_ugi_options_set_up_the_start():
    options = [
        f"setoption name {each}"
        for each in ("Seats value 3", "Rules value chaos,noblock", "DiceSeed value 5", "MaxTurns value 2")
    ]
    lines = talk(
        "ugi",
        *options,
        "go setup",
        "position startpos moves d1@",
        "query fen",
        "query result",
        "position startpos moves d1@ a2@",
        "query result",
    )
    table = gype.Board(3, chaos=True, noblock=True, seed=5)
    assert lines[-4] == f"bestsetup {table.best_order('s')}"
    table.push("d1@")
    assert lines[-3:] == [f"response {table.fen()}", "response none", "response draw"]


def test_a_5d_turn_is_one_token_in_ugi():
    lines = talk(
        "ugi",
        "setoption name Game value chess5d",
        "position variant two_timelines moves (0T1)e2e3,(-1T1)e2e3",
        "query p1turn",
        "go depth 1",
    )
    assert "response false" in lines and re.fullmatch(r"bestmove [^ ,]+(,[^ ,]+)?", lines[-1])


def test_searchmoves_and_multipv():
    lines = talk("setoption name MultiPV value 3", "go depth 2 searchmoves (0T1)a2a3 (0T1)h2h3")
    assert [re.search(r"multipv (\d)", line)[1] for line in lines[-3:-1]] == ["1", "2"]
    assert lines[-1] in ("bestmove (0T1)a2a3", "bestmove (0T1)h2h3")


@pytest.mark.parametrize(("handshake", "deferred"), [("5duci", True), ("ugi", False), ("uci", False)])
def test_stdin_is_heard_during_a_search(handshake, deferred):
    with LiveEngine() as engine:
        engine.send(handshake, "go infinite", "isready")
        engine.until("info depth" if deferred else "readyok")
        engine.send("stop")
        assert "readyok" not in engine.until("bestmove")
        if deferred:
            assert engine.until("readyok") == ["readyok"]


def test_a_pondering_search_keeps_its_answer():
    with LiveEngine() as engine:
        engine.send("uci", "setoption name Ponder value true", "go ponder depth 3")
        engine.until("info depth 3")
        engine.send("isready")
        assert engine.until("readyok", "bestmove")[-1] == "readyok"
        engine.send("ponderhit")
        assert re.fullmatch(r"bestmove \w+ ponder \w+", engine.until("bestmove")[-1])


def test_long_jobs_end_without_a_guess():
    assert talk("go perft 30", "stop") == ["info string error: stopped before the answer was known"]
    assert talk("go perft 30", "quit")[-1] == "bye"
    assert talk("go infinite")[-1].startswith("bestmove")


@unix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signals_end_the_engine_cleanly(number):
    with LiveEngine() as engine:
        engine.send("go infinite")
        engine.until("info")
        engine.process.send_signal(number)
        assert engine.process.wait(PATIENCE) == 128 + number and engine.process.stderr.read() == ""


def test_python_chess_plays_a_whole_game():
    with chess.engine.SimpleEngine.popen_uci(PYBOARD, timeout=PATIENCE) as engine:
        engine.configure({"Hash": 8, "Skill Level": 20})
        board = chess.Board()
        assert len(engine.analyse(board, chess.engine.Limit(depth=4), multipv=2)) == 2
        limit = chess.engine.Limit(white_clock=0.3, black_clock=0.3, white_inc=0.01, black_inc=0.01)
        while not board.is_game_over(claim_draw=True):
            board.push(engine.play(board, limit, ponder=board.ply() < 10).move)
        assert board.ply() > 10
