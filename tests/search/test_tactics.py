"""What a plain 5D search must see. Each limit is in nodes, so that no test depends on the machine."""

from support import cases, ends_in_mate, hard_position

from pyboard import chess5d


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


def test_most_deep_mates_are_proved_without_being_asked_for():
    rows = cases("chess5d-deep-mates.tsv").values()
    proved = 0
    for row in rows:
        board = chess5d.Board.from_position(row["position"])
        found = board.search(nodes=100_000, on_depth=lambda result: bool(result.mate))
        if found.mate:
            assert found.mate > 0 and ends_in_mate(board, found.lines[0]), row["id"]
            proved += 1
    assert proved >= 0.8 * len(rows)


def test_a_capture_on_each_of_three_boards():
    fen = " ".join(
        f"[7k/8/8/2q5/3P4/8/8/{rank}:{line}:1:w]" for line, rank in enumerate(("K7", "1K6", "K7"), -1)
    )
    best = chess5d.Board.from_fen(fen).search(depth=1).best
    assert sorted(str(move)[-4:] for move in best) == ["d4c5"] * 3
