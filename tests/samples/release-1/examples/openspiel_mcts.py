"""OpenSpiel's own MCTS bot plays the end of a game of Table Gype against itself."""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import pyboard.envs.openspiel  # noqa: F401 - registers the games

ENDGAME = "fen 10/10/3sF1sB4/10/10/10/10/3nF1nB4/10/10 s sn -"

game = pyspiel.load_game("pyboard_gype", {"position": ENDGAME, "max_turns": 40})
rng = np.random.RandomState(1)
bot = mcts.MCTSBot(game, 1.0, 40, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        faces, chances = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choice(faces, p=chances))
    else:
        state.apply_action(bot.step(state))
print(state)
print("Returns:", state.returns())
