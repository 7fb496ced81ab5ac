import io

import pytest

import pyboard
from pyboard import Game, chess, chess5d, gype, read_game


def firsts(node):
    return [each.san() for each in node.variations]


@pytest.mark.parametrize(
    ("board", "turns"),
    [
        (chess5d.Board(), ["e3", "Nf3", "d4"]),
        (chess.Board(), ["e3", "Nf3", "d4"]),
        (gype.Board(), ["d1-d2", "e1@=H", "f1@=E"]),
    ],
)
def test_variations_are_added_promoted_and_removed(board, turns):
    game = Game(board)
    first, second, third = map(game.add_variation, turns)
    assert firsts(game) == turns
    game.promote_to_main(third)
    assert game.variations == [third, first, second]
    game.promote_to_main(turns[1])
    game.remove_variation(1)
    assert read_game(io.StringIO(str(game))).to_dict()["turns"] == game.to_dict()["turns"]
    assert game.variations == [second, first]
    for absent in (third, turns[2], 2):
        with pytest.raises(pyboard.InputError, match="not among"):
            game.remove_variation(absent)
    game.remove_variation(second.move)
    assert game.variations == [first]


def test_one_turn_is_not_added_twice():
    game = Game(chess5d.Board("Standard - Two Timelines"))
    node = game.add_variation("(-0T1)e3 (+0T1)Nf3", comment="Solid.")
    assert game.add_variation("(0T1)g1f3 (-1T1)e2e3", comment="Dull.") is node
    assert game.add_variation(node.san(), comment="Dull.") is node
    assert (game.variations, node.comment) == ([node], "Solid. Dull.")


def test_gype_turns_differ_by_their_dice():
    game = Game(gype.Board())
    unchanged = [f"{cell}@={game.board().dice()[cell][1]}" for cell in ("d1", "e1")]
    for turn in [*unchanged, "d1@=H", *unchanged]:
        game.add_variation(turn)
    assert firsts(game) == [*unchanged, "d1@=H"]


@pytest.mark.parametrize("turn", ["Nf4", "e3 e6", "", "hello", "e3 / e6"])
def test_a_bad_turn_adds_nothing(turn):
    game = Game()
    with pytest.raises(pyboard.InputError):
        game.add_variation(turn)
    assert game.variations == []


def test_a_node_spells_its_check():
    assert read_game(io.StringIO("1. e3 / f6 2. Qe2 / Nc6 3. Qh5")).end().san() == "Qh5#"


def test_a_board_spells_a_whole_turn():
    board = chess5d.Board("Standard - Two Timelines")
    before = board.position()
    for turn in list(board.legal_turns)[::97]:
        spelled = board.san(turn)
        assert spelled == board.san(str(turn)) == board.san(list(turn))
        assert Game(board).add_variation(spelled).move == str(turn)
    with pytest.raises(pyboard.InputError):
        board.san(7)
    assert board.position() == before
