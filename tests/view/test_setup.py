import pytest

import pyboard
from pyboard import chess5d, gype


@pytest.mark.parametrize("variant", [variant.name for variant in chess5d.variants()])
def test_each_start_can_be_edited_and_put_back(variant):
    board = chess5d.Board(variant)
    setup = chess5d.Setup(board.fen())
    assert setup.problem() is None and setup.board().perft(1) == board.perft(1)
    for each in setup.to_dict()["boards"]:
        for square, piece in enumerate(each["pieces"]):
            if piece:
                name = "abcdefgh"[square % 8] + str(square // 8 + 1)
                setup.put(name, None, each["name"])
                setup.put(name, piece, each["name"])
    assert setup.board().fen() == board.fen()


def test_the_core_says_what_is_still_wrong():
    setup = chess5d.Setup()
    setup.add_board("2:1:w")
    assert "timeline" in setup.problem()
    with pytest.raises(pyboard.InvalidPositionError):
        setup.board()
    setup.remove_board("2:1:w")
    setup.put("a1", "K")
    setup.put("a8", "k")
    setup.put("a4", "R")
    assert setup.problem() is None and "capture a royal" in setup.warnings()[0]
    setup.add_board("-0:1:w")
    assert setup.board().to_dict()["even"]


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("put", ("i1", "K")),
        ("put", ("a1", "X")),
        ("put", ("a1", "KK")),
        ("put", ("a1", "K", "5:1:w")),
        ("add_board", ("0:1:w",)),
        ("add_board", ("0:1",)),
        ("add_board", ("0:99999:w",)),
        ("remove_board", ("0:1:w",)),
        ("set", ("size", "9x9")),
        ("set", ("size", "4x4")),
        ("set", ("promotions", "?")),
        ("set", ("colour", "w")),
    ],
)
def test_a_bad_edit_changes_nothing(method, arguments):
    setup = chess5d.Setup(chess5d.Board().fen())
    before = setup.to_dict()
    with pytest.raises(pyboard.InputError):
        getattr(setup, method)(*arguments)
    assert setup.to_dict() == before


def test_a_gype_table():
    setup = gype.Setup()
    assert setup.problem()
    setup.put("e9", "sB")
    setup.put("e5", "nH")
    setup.set("turn", "n")
    setup.set("rules", "noblock")
    assert setup.board().fen() == setup.fen() == "10/4sB5/10/10/10/4nH5/10/10/10/10 n sn noblock"
    setup.put("a5", "sF")
    assert "a5" in setup.problem()
    setup.put("a5", None)
    setup.put("e9", None)
    setup.put("e10", "sB")
    assert "already over" in setup.warnings()[0]
    for cell, die in (("k1", "sF"), ("e11", "sF"), ("e4", "F"), ("e4", "xF")):
        with pytest.raises(pyboard.InputError):
            setup.put(cell, die)


def test_the_side_to_move_keeps_the_shape_of_a_multiverse():
    setup = chess5d.Setup(start := "[k2/3/2K:0:0:b] [k2/3/2K:0:1:w]")
    setup.set("turn", "b")
    assert setup.board().fen().replace("] [", "][") == "[k2/3/2K:0:1:w][k2/3/2K:0:1:b]"
    for colour in "bw":
        setup.set("turn", colour)
    assert setup.board() == chess5d.Board.from_fen(start)
