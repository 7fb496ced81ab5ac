"""pytest-benchmark suites: tools/test bench"""

import io
from itertools import cycle

import pytest
from support import many_timelines, suite, tangle

from pyboard import Game, chess5d, gype, read_games
from pyboard.batch import Batch


@pytest.mark.parametrize(
    "record", [*suite("chess5d-speed.perft"), *suite("gype-speed.perft")], ids=lambda record: record.id
)
def test_perft(benchmark, record):
    depth, leaves = map(int, record.checks[0][1])
    assert benchmark(record.open().perft, depth)[0] == leaves


@pytest.mark.parametrize("question", ["first move", "destinations", "one move"])
def test_a_tangle(benchmark, question):
    board = gype.Board.from_position(tangle())
    cell = max(
        (cell for cell, die in board.dice().items() if die[0] == board.turn),
        key=lambda cell: len(board.destinations(cell)),
    )
    chain = ":".join([cell, board.next_hops(cell)[0]])
    work = {
        "first move": lambda: next(iter(board.legal_moves)),
        "destinations": lambda: board.destinations(cell),
        "one move": lambda: board.parse_move(chain),
    }
    assert benchmark(work[question])


def long_game(turns):
    board = chess5d.Board()
    for _, move in zip(range(turns), cycle(["Nf3", "Nf6", "Ng1", "Ng8"]), strict=False):
        board.push_san(move)
        board.submit()
    return board


GROWING = {
    **{
        f"{count} timelines": chess5d.Board.from_fen(many_timelines(count, "rnbqk/ppppp/5/5/PPPPP/RNBQK"))
        for count in (12, 120)
    },
    **{f"{count} turns": long_game(2 * count) for count in (20, 200)},
}


@pytest.mark.parametrize("size", GROWING)
def test_a_verdict_as_the_game_grows(benchmark, size):
    assert benchmark(GROWING[size].status) == "none"


@pytest.mark.parametrize("size", GROWING)
def test_a_move_as_the_game_grows(benchmark, size):
    board = GROWING[size]
    move = next(iter(board.legal_moves))
    assert benchmark(lambda: board.push(move) or board.pop()) == move


@pytest.mark.parametrize("games", [1000, 10_000])
def test_checking_games_of_40_turns(benchmark, games):
    content = (str(Game.from_board(long_game(40))) + "\n").encode() * games
    assert benchmark.pedantic(lambda: sum(1 for _ in read_games(io.BytesIO(content))), rounds=2) == games


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("game", ["chess5d", "gype"])
def test_a_batch_step(benchmark, game, threads):
    batch = Batch(game, 2048, threads=threads)
    ends = benchmark.pedantic(
        batch.step, setup=lambda: ((batch.legal_mask().argmax(axis=1),), {}), rounds=30
    )[1]
    assert len(ends) == 2048
