"""Pairs of games favour neither side, however many seats there are."""

import pytest

from lab.pairs import Pairs, contestant, stretches
from pyboard._arena.limits import Limits
from pyboard._workers.workers import Workers


@pytest.mark.parametrize(("game", "nodes"), [("chess5d", 1000), ("gype", 1)])
def test_equal_sides_split_each_pair_and_a_weak_one_loses(game, nodes):
    strong, weak = (
        contestant("", Limits(nodes, None, None), {"Skill Level": each}, None) for each in (20, 0)
    )
    tasks = [("equal", range(10), (strong, strong)), ("odds", range(10), (weak, strong))]
    scores = dict(Pairs(game, seed=1).play(tasks, Workers(1)))
    assert scores["equal"] == [0.5] * 10 and sum(scores["odds"]) < 3.5


def test_stretches_cover_what_is_left_once():
    side = contestant("", Limits(100, None, None), {}, None)
    left = [pair for _, pairs in stretches(21, (side, side), "8".__eq__) for pair in pairs]
    assert left == [*range(8), *range(16, 21)]
