import pickle

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from pettingzoo.test import api_test, seed_test

import pyboard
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


def random_actions(seen, draw):
    return (seen["action_mask"] * (1 + draw.random(seen["action_mask"].shape))).argmax(1)


def test_gymnasiums_next_step_shows_the_end_and_then_a_start():
    games = VectorEnv("gype", 6, max_turns=6, autoreset_mode=AutoresetMode.NEXT_STEP, progress_reward=1.0)
    seen, draw = games.reset(seed=1)[0], np.random.default_rng(0)
    start, had_ended, ends = seen["observation"][0], np.zeros(6, bool), 0
    for _ in range(40):
        seen, rewards, finished, truncated, info = games.step(random_actions(seen, draw))
        ended = finished | truncated
        assert (seen["observation"][had_ended] == start).all() and not (ended | (rewards != 0))[
            had_ended
        ].any()
        assert np.array_equal(ended, ~seen["action_mask"].any(1)) and "final_obs" not in info
        had_ended, ends = ended, ends + ended.sum()
    assert ends > 6
    wrapped = wrappers.NormalizeObservation(wrappers.FlattenObservation(games))
    assert wrapped.reset(seed=1)[0].shape[0] == 6


@pytest.mark.parametrize("mode", AutoresetMode)
def test_gymnasiums_reset_mask_resets_only_its_games(mode):
    games = VectorEnv("gype", 4, seat=1, autoreset_mode=mode)
    seen, draw = games.reset(seed=1)[0], np.random.default_rng(0)
    for _ in range(20):
        seen = games.step(random_actions(seen, draw))[0]
    mask = np.array([True, False, False, True])
    after = games.reset(options={"reset_mask": mask})[0]["observation"]
    assert np.array_equal(after[~mask], seen["observation"][~mask])
    # North, the agent, has not moved yet in a new game.
    assert (after[:, 2, 9].sum(1) == 8)[mask].all() and not np.array_equal(
        after[mask], seen["observation"][mask]
    )
    with pytest.raises(pyboard.InputError, match="a bool for each"):
        games.reset(options={"reset_mask": [0, 1]})


def test_without_autoreset_a_game_that_has_ended_waits_for_its_reset():
    games = VectorEnv("gype", 1, max_turns=2, autoreset_mode="Disabled")
    seen, draw, truncated = games.reset(seed=1)[0], np.random.default_rng(0), [False]
    while not truncated[0]:
        seen, _, _, truncated, _ = games.step(random_actions(seen, draw))
    with pytest.raises(pyboard.InputError, match="game 0 has ended"):
        games.step([0])
    games.step(random_actions(games.reset(options={"reset_mask": truncated})[0], draw))
