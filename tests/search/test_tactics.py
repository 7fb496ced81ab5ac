"""What a plain 5D search must see. Each limit is in nodes, so that no test depends on the machine."""

import pytest
from support import cases, ends_in_mate, hard_position, talk

import pyboard
from pyboard import chess, chess5d


def test_the_follow_up_to_the_f7_sacrifice():
    board = chess5d.Board("Standard")
    for move in ("e3", "a6", "Qf3", "a5", "a3", "b6", "a4", "Bb7", "(0T5)Qf3>>x(0T1)f7", "(1T1)Kxf7"):
        board.push_san(move)
        board.submit()
    found = board.search(nodes=200_000)
    assert str(found.best) in ("(1T2)g1h3", "(1T2)g1f3") and found.score > 100


def test_a_mate_in_one_on_many_timelines():
    board = chess5d.Board.from_position(hard_position("mate-in-1"))
    found = board.search(nodes=5000)
    assert found.mate == 1 and ends_in_mate(board, found.lines[0])


@pytest.mark.parametrize(
    ("name", "nodes", "share"), [("deep", 100_000, 0.8), ("wide", 60_000, 1), ("missed", 60_000, 0.9)]
)
def test_mates_are_proved_without_being_asked_for(name, nodes, share):
    rows = cases(f"chess5d-{name}-mates.tsv").values()
    proved = 0
    for row in rows:
        board = chess5d.Board.from_position(row["position"])
        found = board.search(nodes=nodes, on_depth=lambda result: bool(result.mate))
        if found.mate:
            assert found.mate > 0 and ends_in_mate(board, found.lines[0]), row["id"]
            proved += 1
    assert proved >= share * len(rows)


def after(board, *turns):
    board = board.copy()
    for turn in turns:
        board.push_turn(turn)
    return board


def test_an_announced_mate_is_kept_against_any_defence():
    forgotten = 0
    for row in cases("chess5d-wide-mates.tsv").values():
        board, engine = chess5d.Board.from_position(row["position"]), pyboard.Engine()
        announced = engine.search(board, nodes=60_000)
        for seed in range(3):
            defended = after(board, announced.best)
            defended.push_turn(defended.search(player="random", seed=seed).best)
            kept = engine.search(defended, nodes=1)
            assert 0 < kept.mate < announced.mate and ends_in_mate(defended, kept.lines[0]), row["id"]
            forgotten += not defended.search(nodes=1).mate
    assert forgotten > 10


def test_the_protocol_keeps_a_mate_until_a_new_game():
    board = chess5d.Board.from_position(cases("chess5d-wide-mates.tsv")["wide-1"]["position"])
    announced = board.search(nodes=60_000)
    first = (f"position {board.position()}", "go nodes 60000")
    second = (f"position {after(board, *announced.pv[:2]).position()}", "go nodes 1")
    assert f" score mate {announced.mate - 1} " in talk(*first, *second)[-2]
    assert " score mate " not in talk(*first, "5ducinewgame", *second)[-2]
    assert " score mate " not in talk(*first, "go nodes 1")[-2]


def test_orthodox_chess_keeps_a_mate_too():
    board, engine = chess.Board.from_fen("8/7k/8/8/8/8/R7/1R4K1 w - - 0 1"), pyboard.Engine()
    announced = engine.search(board, nodes=200_000)
    assert engine.search(after(board, *announced.pv[:2]), nodes=1).mate == announced.mate - 1 > 0


def test_a_capture_on_each_of_three_boards():
    fen = " ".join(
        f"[7k/8/8/2q5/3P4/8/8/{rank}:{line}:1:w]" for line, rank in enumerate(("K7", "1K6", "K7"), -1)
    )
    best = chess5d.Board.from_fen(fen).search(depth=1).best
    assert sorted(str(move)[-4:] for move in best) == ["d4c5"] * 3
