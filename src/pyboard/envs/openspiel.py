"""Importing this registers the OpenSpiel games "pyboard_chess5d" and "pyboard_gype"."""

from __future__ import annotations

from typing import Any, ClassVar
from urllib.parse import quote, unquote

import numpy as np

from pyboard._episode_settings import DEFAULTS
from pyboard._errors import InputError, missing_extra
from pyboard.actions import Episode

try:
    import pyspiel
except ImportError:
    raise missing_extra("envs") from None

__all__: list[str] = []

_FACES = "FBSTEH"
# A chain crosses at most 31 dice, and stands on each of 25 cells at most once between two of them.
_LONGEST_GYPE_TURN = 2 + 31 * 25
# OpenSpiel adds as many chance nodes to it, in 32 bits.
_LONGEST_GAME = 2**29
# OpenSpiel has no seed for a start, so a Random start is given as a `position`.
_PARAMETERS = {
    name: {key: value for key, value in rules.items() if key != "random_start"}
    for name, rules in DEFAULTS.items()
}


def _game_type(name: str) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"pyboard_{name}",
        long_name="Table Gype" if name == "gype" else "5D Chess With Multiverse Time Travel",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC
        if name == "gype"
        else kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=4 if name == "gype" else 2,
        min_num_players=2,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS[name],
    )


class _Replayable:
    """OpenSpiel copies a state's attributes to clone it, and pickles them to serialise it."""

    def __init__(self, name: str, rules: dict[str, Any], actions: tuple[int, ...] = ()) -> None:
        self._name, self._rules, self._actions = name, rules, list(actions)
        self.episode = Episode(name, chance_nodes=True, **rules)
        for action in actions:
            self.episode.step(action)

    def step(self, action: int) -> None:
        self.episode.step(action)
        self._actions.append(action)

    def __deepcopy__(self, memo: object) -> _Replayable:
        twin = _Replayable.__new__(_Replayable)
        twin._name, twin._rules, twin._actions = self._name, self._rules, list(self._actions)
        twin.episode = self.episode.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _Replayable, (self._name, self._rules, tuple(self._actions))


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.play = game.start.__deepcopy__(None)

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.play.episode.is_chance_node else self.play.episode.seat_to_move

    def _legal_actions(self, player: int) -> list[int]:
        return self.play.episode.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(face, 1 / len(_FACES)) for face in self.play.episode.legal_actions()]

    def _apply_action(self, action: int) -> None:
        self.play.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return (
            f"={_FACES[action]}" if player == pyspiel.PlayerId.CHANCE else self.play.episode.describe(action)
        )

    def is_terminal(self) -> bool:
        return self.play.episode.finished or self.play.episode.truncated

    def returns(self) -> list[float]:
        # Rewards come as 32-bit floats, whose thirds do not sum to zero.
        losers = self.play.episode.seats - 1
        return [round(reward * losers) / losers for reward in self.play.episode.rewards()]

    def __str__(self) -> str:
        return str(self.play.episode)


class _Observer:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.tensor = np.zeros(int(np.prod(shape)), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)}

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = state.play.episode.observe().ravel()

    def string_from(self, state: _State, player: int) -> str:
        return str(state)


class _Game(pyspiel.Game):
    NAME: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules: dict[str, Any] = {
            name: unquote(value) if isinstance(value, str) else value
            for name, value in (_PARAMETERS[self.NAME] | (params or {})).items()
        }
        self.start = _Replayable(self.NAME, rules)
        episode = self.start.episode
        longest_turn = _LONGEST_GYPE_TURN if self.NAME == "gype" else 3 * rules["window_timelines"] + 1
        info = pyspiel.GameInfo(
            num_distinct_actions=episode.action_count,
            max_chance_outcomes=len(_FACES) if self.NAME == "gype" else 0,
            num_players=episode.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=min(rules["max_turns"] * longest_turn, _LONGEST_GAME),
        )
        # A game's string has no way to quote its own commas, equals signs and brackets.
        spelled = {
            name: quote(value, safe=" /:[]*+@?") if isinstance(value, str) else value
            for name, value in rules.items()
        }
        super().__init__(_game_type(self.NAME), info, spelled)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    def max_chance_nodes_in_history(self) -> int:
        # Each die is rolled by an action of its own.
        return int(self.max_game_length()) if self.NAME == "gype" else 0

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> _Observer:
        if params:
            raise InputError("pyboard's observations take no parameters")
        return _Observer(self.start.episode.observation_shape)


class _Chess5d(_Game):
    NAME = "chess5d"


class _Gype(_Game):
    NAME = "gype"


for _each in (_Chess5d, _Gype):
    pyspiel.register_game(_game_type(_each.NAME), _each)
