import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from pyboard.envs.gymnasium import VectorEnv
from pyboard.envs.pettingzoo import env

CASES = [
    ("chess5d", {"max_turns": 20}),
    ("gype", {"max_turns": 30}),
    ("gype", {"players": 4, "chaos": True, "max_turns": 30}),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("game", "rules"), CASES)
def test_pettingzoo(game, rules):
    api_test(env(game, **rules), num_cycles=200)
    seed_test(lambda: env(game, **rules), num_cycles=100)


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_environments_are_pickled(game, rules):
    table = env(game, **rules)
    table.reset(seed=np.int64(1))
    table.step(table.last()[0]["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(table))
    assert np.array_equal(twin.last()[0]["observation"], table.last()[0]["observation"])


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (
            "chess5d",
            {"variant": "Very Small - Open", "follow_present": True, "opponent": "search", "nodes": 200},
        ),
        ("gype", {"players": 3, "seat": 1, "max_turns": 20, "opponent": "greedy", "progress_reward": 72}),
    ],
)
def test_gymnasium(game, settings):
    def play(seed):
        games, draw = VectorEnv(game, 8, **settings), np.random.default_rng(0)
        seen, _ = games.reset(seed=seed)
        totals, sums = np.zeros(8), []
        for _ in range(80):
            assert seen in games.observation_space
            seen, rewards, finished, truncated, info = games.step(
                (seen["action_mask"] * (1 + draw.random(seen["action_mask"].shape))).argmax(1)
            )
            totals += rewards
            for index in np.flatnonzero(finished | truncated):
                last = info["final_obs"][index]
                assert last in games.single_observation_space and not np.array_equal(
                    last["observation"], seen["observation"][index]
                )
                if game == "gype":
                    assert seen["observation"][index, 16].all() and totals[index] == pytest.approx(
                        (last["observation"][1] * np.arange(10)).sum(), abs=1e-3
                    )
                sums.append(totals[index])
                totals[index] = 0
        return sums

    sums = play(np.int64(1))
    assert sums == play(1) and len(sums) > 8 and (np.mean(sums) > 0) == (game == "gype")
