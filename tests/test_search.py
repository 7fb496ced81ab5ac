import random

import pytest
from support import games_folder, suite

import pyboard
from pyboard import chess, chess5d, gype


@pytest.mark.parametrize("record", suite("chess5d-mates.perft"), ids=lambda record: record.id)
def test_an_ordinary_search_finds_the_shortest_mate(record):
    board = chess5d.Board.from_position(record.position)
    result = board.search(nodes=1_000_000)
    assert [("mate", [str(result.mate)])] == record.checks
    for turn in result.pv:
        board.push_turn(turn)


def mates_within(board, turns):
    def is_lost(child):
        return child.is_checkmate() or (
            turns > 1
            and bool(child.legal_turns)
            and all(mates_within(each, turns - 1) for each in children(child))
        )

    return any(map(is_lost, children(board)))


def children(board):
    for turn in board.legal_turns:
        child = board.copy()
        child.push_turn(turn)
        yield child


def test_a_mate_score_is_a_proof():
    rng = random.Random(2)
    proofs = 0
    for _ in range(150):
        board = chess5d.Board(rng.choice(["Very Small - Open", "Very Small", "Small"]))
        while board.ply() < 8 and board.legal_turns and board.legal_turns.count(200) < 200:
            mate = board.search(nodes=2000, hash_mb=1).mate
            if mate in (1, 2) and board.search(mate=mate, nodes=20_000).mate:
                assert mates_within(board, mate), board.position()
            elif mate == -1:
                assert all(mates_within(child, 1) for child in children(board)), board.position()
            proofs += mate in (1, 2, -1)
            if mate:
                break
            board.push_turn(board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best)
    assert proofs > 10


@pytest.mark.parametrize(
    "board", [chess5d.Board("two_timelines"), gype.Board(), gype.Board(4), chess.Board()], ids=repr
)
def test_limits_lines_and_threads(board):
    first, second = (board.search(nodes=5000) for _ in range(2))
    assert (first.lines, first.nodes) == (second.lines, second.nodes) and first.nodes <= 5000
    lines = board.search(depth=3, multipv=3).lines
    assert len({line.pv[0] for line in lines}) == 3
    assert board.search(depth=2, root_moves=[lines[2].pv[0]]).best == lines[2].pv[0]
    for options in (
        {"nodes": 20_000, "threads": 3},
        {"nodes": 0},
        {"movetime": 0},
        {"skill": 0},
        {"player": "random"},
        {"player": "greedy"},
    ):
        assert board.search(**options).best in board.legal_turns
    assert board.search(depth=100, on_depth=lambda result: result.depth == 2).depth < 100
    with pytest.raises(pyboard.LimitError, match="128"):
        board.search(depth=129)


def test_a_finished_game_has_no_best_turn():
    assert chess5d.Board("Misc - Global Warming").search(depth=1).best is None


def test_real_positions_get_a_legal_turn_or_none():
    for record in suite(games_folder() / "real-games.perft"):
        board = chess5d.Board.from_position(record.position)
        best = board.search(nodes=300).best
        assert best in board.legal_turns if best is not None else board.is_game_over(), record.id


def winner(board, players):
    while not board.is_game_over() and board.ply() < 400:
        board.push_turn(board.search(hash_mb=1, seed=board.ply(), **players[board.ply() % len(players)]).best)
    return board.outcome() and board.outcome().winner


def test_the_search_beats_weak_players():
    # A die once refused to arrive, because that took the nearest free cell from the others.
    races = [
        winner(gype.Board(noblock=True, seed=seed), [{"nodes": 1500}, {"player": "greedy"}])
        for seed in range(10)
    ]
    assert races.count("s") >= 8
    assert winner(chess5d.Board(), [{"skill": 0, "nodes": 3000}, {"nodes": 3000}]) == "black"


def test_gype_takes_a_win():
    result = gype.Board.from_fen("10/4sB5/10/10/10/10/10/10/4nB5/10 s sn -").search(nodes=1000)
    assert (str(result.best), result.mate) == ("e9-e10", 1)
