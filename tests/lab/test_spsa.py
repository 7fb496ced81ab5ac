"""The tuner's arithmetic, on games that are only simulated."""

import random

from lab.spsa import Parameter, Plan, Spsa
from pyboard import _core

PARAMETERS = [Parameter("Wide", 900, 0, 1000), Parameter("Small", 1, 0, 8), Parameter("Idle", 50, 0, 100)]


def elo(setting):
    return -400 * ((setting["Wide"] - 300) / 1000) ** 2 - 400 * ((setting["Small"] - 5) / 8) ** 2


def test_it_finds_the_best_values_and_leaves_one_that_does_not_matter():
    spsa, draw = Spsa(PARAMETERS, Plan(pairs=20_000, push=0.1, rate=0.002, seed=1)), random.Random(1)
    for step in map(str, range(5000)):
        first, second = spsa.settings(step)
        assert first["Small"] != second["Small"]
        chance = 1 / (1 + 10 ** ((elo(second) - elo(first)) / 400))
        spsa.learn(step, [sum(draw.random() < chance for _ in range(2)) / 2 for _ in range(4)])
    wide, small, idle = spsa.values
    assert abs(wide - 300) < 60 and round(small) == 5 and abs(idle - 50) < 20


def test_no_value_leaves_its_range():
    spsa = Spsa(PARAMETERS, Plan(pairs=100, push=0.5, rate=10, seed=1))
    for step in map(str, range(100)):
        for values in (spsa.values, *(side.values() for side in spsa.settings(step))):
            assert all(
                each.least <= value <= each.most for each, value in zip(PARAMETERS, values, strict=True)
            )
        spsa.learn(step, [1.0])


def test_a_release_has_nothing_to_tune():
    assert _core.tunables == []
