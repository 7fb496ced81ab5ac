import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import pyboard.envs.openspiel  # noqa: F401 - registers the games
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
