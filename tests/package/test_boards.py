"""What all boards share."""

import copy
import json
import pickle
import random
import threading
from contextlib import suppress
from xml.etree import ElementTree

import chess as python_chess
import pytest

import pyboard
from pyboard import chess, chess5d, gype


@pytest.fixture(params=["chess5d", "gype", "chess"])
def board(request):
    made = {
        "chess5d": lambda: chess5d.Board("two_timelines"),
        "gype": lambda: gype.Board(4, seed=3),
        "chess": chess.Board,
    }[request.param]()
    for seed in range(3):
        made.push_turn(made.search(player="random", seed=seed).best)
    return made


def test_copies_are_equal_and_separate(board):
    for twin in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert twin == board and twin.position() == board.position()
        twin.pop()
        assert twin != board
    assert type(board).from_fen(board.fen()) == board == type(board).from_position(board.position())


def test_views_for_frontends(board):
    assert json.loads(json.dumps(board.to_dict())) == board.to_dict()
    picture = ElementTree.fromstring(board._repr_svg_())
    ids = {f"#{element.get('id')}" for element in picture.iter()}
    assert {element.get("href") for element in picture.iter() if element.get("href")} <= ids
    assert not [element for element in picture.iter() if element.tag.endswith("}text")]


@pytest.mark.parametrize(
    "state", [None, {}, {"version": 99, "position": "startpos"}, {"version": 1, "position": "x"}]
)
def test_a_bad_pickle_is_an_error(board, state):
    with pytest.raises(pyboard.InputError):
        board.__setstate__(state)


def test_one_board_survives_two_threads(board):
    def misuse(seed):
        rng = random.Random(seed)
        acts = (
            lambda: board.push_turn(next(iter(board.legal_turns), "")),
            board.pop,
            board.outcome,
            lambda: board.search(nodes=50, hash_mb=1),
        )
        for _ in range(500):
            with suppress(pyboard.Error):
                rng.choice(acts)()

    threads = [threading.Thread(target=misuse, args=(seed,)) for seed in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert type(board).from_position(board.position()) == board


def test_orthodox_chess_agrees_with_python_chess():
    rng = random.Random(1)
    for _ in range(12):
        ours, theirs = chess.Board(), python_chess.Board()
        while not ours.is_game_over():
            assert ours.fen() == theirs.fen()
            assert set(ours.legal_moves) == {move.uci() for move in theirs.legal_moves}
            move = rng.choice(list(theirs.legal_moves))
            assert (
                ours.san(move.uci()) == theirs.san(move).rstrip("+#")
                and ours.parse_san(theirs.san(move)) == move.uci()
            )
            ours.push(move.uci())
            theirs.push(move)
        assert ours.outcome().result() == theirs.result(claim_draw=True)
