import json
import random

import pytest
from support import ROOT, games_folder, run, suite

import pyboard
from pyboard import chess, chess5d, gype


@pytest.mark.parametrize("record", suite("chess5d-mates.perft"), ids=lambda record: record.id)
def test_an_ordinary_search_finds_the_shortest_mate(record):
    board = chess5d.Board.from_position(record.position)
    result = board.search(nodes=1_000_000)
    assert [("mate", [str(result.mate)])] == record.checks
    for turn in result.pv:
        board.push_turn(turn)


@pytest.mark.parametrize("piece", ["Queen", "Knight", "Bishop", "Rook"])
def test_the_engine_mates_a_lone_king(piece):
    board, engine = chess5d.Board(f"Checkmate Practice - {piece}"), pyboard.Engine()
    while not board.is_game_over() and board.ply() < 30:
        board.push_turn(engine.search(board, nodes=20_000).best)
    assert board.is_checkmate()


def mates_within(board, turns):
    return any(is_lost(child, turns - 1) for child in children(board))


def is_lost(board, turns):
    """Whether the mover is mated now, or after at most *turns* of the opponent's."""
    if not board.legal_turns:
        return board.is_checkmate()
    return turns > 0 and all(mates_within(child, turns) for child in children(board))


def after(board, turn):
    child = board.copy()
    child.push_turn(turn)
    return child


def children(board):
    return (after(board, turn) for turn in board.legal_turns)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_mate_score_is_a_proof(threads):
    rng = random.Random(2)
    proofs = 0
    for _ in range(150):
        board = chess5d.Board(rng.choice(["Very Small - Open", "Very Small", "Small"]))
        while board.ply() < 8 and board.legal_turns and board.legal_turns.count(200) < 200:
            result = board.search(nodes=2000 * threads, hash_mb=1, threads=threads)
            mate = result.mate
            if mate in (1, 2):
                assert is_lost(after(board, result.best), mate - 1), board.position()
            elif mate == -1:
                assert is_lost(board, 1), board.position()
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


@pytest.mark.parametrize(
    "variant", ["two_timelines", "Misc - Timeline Formations", "Misc - Timeline Marauders"]
)
@pytest.mark.parametrize("threads", [1, 3])
def test_multipv_lists_no_turn_twice_in_any_order_of_its_moves(variant, threads):
    board = chess5d.Board(variant)
    for _ in range(4):
        lines = board.search(depth=3, multipv=40, threads=threads).lines
        assert len({after(board, line.pv[0]).key() for line in lines}) == len(lines) > 1, board.position()
        board.push_turn(lines[-1].pv[0])


def test_one_root_turn_in_two_orders_is_one_line():
    turns = ["(-1T1)e2e3 (0T1)d2d3", "(0T1)d2d3 (-1T1)e2e3"]
    assert len(chess5d.Board("two_timelines").search(depth=2, multipv=2, root_moves=turns).lines) == 1


def test_the_signature_of_the_search():
    """Play is unchanged while this number and the networks are. A commit that changes it says why."""
    report = json.loads(run("bench", "--json").stdout)
    assert report["signature"] == 1597652
    assert report["signature"] == sum(part["nodes"] for part in report["parts"] if "search" in part["name"])
    assert sum("search" in name for name in report["speeds"]) == 4


def test_a_warm_table_halves_a_wide_search():
    cold = warm = 0
    for position in (ROOT / "tests" / "books" / "wide.txt").read_text().splitlines()[::4]:
        board, engine = chess5d.Board.from_position(position), pyboard.Engine()
        cold += engine.search(board, depth=4).nodes
        warm += engine.search(board, depth=4).nodes
    assert warm <= cold / 2


def test_a_cleared_engine_searches_as_a_new_one():
    engine = pyboard.Engine()
    for position in (ROOT / "tests" / "books" / "wide.txt").read_text().splitlines()[:4]:
        board = chess5d.Board.from_position(position)
        engine.search(board, nodes=20_000)
        engine.clear()
        used, new = engine.search(board, nodes=5000), board.search(nodes=5000)
        assert (used.lines, used.nodes) == (new.lines, new.nodes)


@pytest.mark.parametrize("board", [chess5d.Board("two_timelines"), chess.Board(), gype.Board(3)], ids=repr)
def test_many_threads_finish_each_depth_with_playable_lines(board):
    for multipv in (1, 4):
        depths = []
        result = board.search(
            depth=4, multipv=multipv, threads=8, on_depth=lambda each, seen=depths: seen.append(each.depth)
        )
        assert result.depth == 4 and depths == sorted(set(depths)) and len(result.lines) == multipv
        assert [line.score for line in result.lines] == sorted(
            (line.score for line in result.lines), reverse=True
        )
        for line in result.lines:
            played = board.copy()
            for turn in line.pv:
                played.push_turn(turn)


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
