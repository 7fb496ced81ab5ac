import pickle

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import pyboard.envs.openspiel  # noqa: F401 - registers the games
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
def test_openspiel(game, rules):
    pyspiel.random_sim_test(
        pyspiel.load_game(f"pyboard_{game}", rules), num_sims=3, serialize=True, verbose=False
    )


def test_dice_are_chance_nodes():
    state = pyspiel.load_game("pyboard_gype").new_initial_state()
    for action in (3, 100):
        state.apply_action(action)
    assert state.is_chance_node() and state.chance_outcomes() == [(face, 1 / 6) for face in range(6)]
    state.apply_action(4)
    assert state.current_player() == 1 and "sE" in str(state)


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_environments_are_pickled(game, rules):
    table = env(game, **rules)
    table.reset(seed=np.int64(1))
    table.step(table.last()[0]["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(table))
    assert np.array_equal(twin.last()[0]["observation"], table.last()[0]["observation"])
    loaded = pyspiel.load_game(f"pyboard_{game}", rules)
    state = loaded.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    assert str(pickle.loads(pickle.dumps(loaded))) == str(loaded) and str(
        pickle.loads(pickle.dumps(state))
    ) == str(state)


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_an_openspiel_state_differs_from_its_children(game, rules):
    state, draw = pyspiel.load_game(f"pyboard_{game}", rules).new_initial_state(), np.random.default_rng(0)
    while not state.is_terminal():
        texts = [str(state), *(str(state.child(action)) for action in state.legal_actions())]
        assert len(set(texts)) == len(texts)
        state.apply_action(draw.choice(state.legal_actions()))


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("gype", "fen 2nF7/10/10/10/10/10/10/10/6sHnT2/10 s sn chaos,noblock moves g2@=F"),
        ("chess5d", "size 3x3 odd fen [k2/3/2K:0:1:w] moves (0T1)c1c2"),
    ],
)
def test_an_openspiel_game_is_loaded_from_its_string(game, position):
    loaded = pyspiel.load_game(f"pyboard_{game}", {"position": position, "max_turns": 2**31 - 1})
    again = pyspiel.load_game(str(loaded))
    assert str(again) == str(loaded) and again.new_initial_state().play.episode.board().position() == position
    assert 0 < loaded.max_game_length() <= min(loaded.max_move_number(), loaded.max_history_length())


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
