import pickle

import numpy as np
import pytest
from support import need_openspiel

pyspiel = need_openspiel()

CASES = [
    ("chess5d", {"max_turns": 20}),
    ("gype", {"max_turns": 30}),
    ("gype", {"players": 4, "chaos": True, "max_turns": 30}),
]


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
def test_a_game_and_a_state_are_pickled(game, rules):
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
