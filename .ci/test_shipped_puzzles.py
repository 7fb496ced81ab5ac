"""The solver proves each of the page's puzzles again."""

import pytest
from support import PUZZLES, run

from pyboard import read_games

SHIPPED = list(read_games(PUZZLES))


@pytest.mark.parametrize("puzzle", SHIPPED, ids=range(1, len(SHIPPED) + 1))
def test_each_turn_of_the_solution_is_the_shortest_mate(puzzle):
    nodes = list(puzzle.mainline())
    for place, node in list(enumerate(nodes))[::2]:
        turns, board = (len(nodes) - place + 1) // 2, node.parent.board()
        played = board.search(mate=turns, root_moves=[node.move], nodes=5_000_000)
        assert played.mate == turns
        assert turns == 1 or board.solve(turns - 1, nodes=5_000_000).verdict == "refuted"


def test_each_still_has_one_key_idea(tmp_path):
    run("puzzles", PUZZLES, "--nodes", 5_000_000, "--out", tmp_path / "again")
    found = {puzzle.board().key() for puzzle in read_games(tmp_path / "again")}
    assert {puzzle.board().key() for puzzle in SHIPPED} <= found
