"""One game as numbered actions, with conversion to and from moves."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyboard import _names
from pyboard._episode_settings import EpisodeSettings
from pyboard._games import AnyBoard, wrap
from pyboard._names import turn_text
from pyboard._seeds import derived_seed, with_fresh_dice

__all__ = ["Episode"]


class Episode:
    """Takes the rules of `Batch`. With *chance_nodes*, an action from 0 to 5 rolls each Gype die."""

    def __init__(self, game: str, *, seed: int = 0, chance_nodes: bool = False, **rules: Any) -> None:
        self._settings, self._chance_nodes = EpisodeSettings.parse(game, rules), bool(chance_nodes)
        self._episode = self._settings.open(chance_nodes=self._chance_nodes)
        self.reset(seed)

    def reset(self, seed: int = 0) -> None:
        self._seed, self._copies = _names.as_seed(seed), 0
        self._episode.restart(self._seed)

    @property
    def action_count(self) -> int:
        return self._episode.action_count()

    @property
    def observation_shape(self) -> tuple[int, ...]:
        return tuple(self._episode.observation_shape())

    @property
    def seats(self) -> int:
        return self._episode.seats()

    @property
    def seat_to_move(self) -> int:
        return self._episode.seat_to_move()

    @property
    def is_chance_node(self) -> bool:
        return self._episode.at_chance_node()

    @property
    def finished(self) -> bool:
        return self._episode.ending() == 1

    @property
    def truncated(self) -> bool:
        """The turn limit was reached, or a 5D game outgrew its window."""
        return self._episode.ending() == 2

    def rewards(self) -> list[float]:
        """For each seat: 1 for the winner, shares of -1 for the others, and 0 until someone has won."""
        return [self._episode.reward(seat) for seat in range(self.seats)]

    def progress(self) -> list[float]:
        """Gype: for each seat, how much of the way its dice have come, from 0 to 1."""
        return [self._episode.progress(seat) for seat in range(self.seats)]

    def observe(self) -> NDArray[np.int8]:
        return np.frombuffer(self._episode.observe(), np.int8).reshape(self.observation_shape)

    def legal_actions(self) -> list[int]:
        """Each can still end in a legal turn."""
        return self._episode.legal_actions()

    def legal_mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.action_count, np.bool_)
        mask[self.legal_actions()] = True
        return mask

    def step(self, action: int) -> None:
        self._episode.step(action)

    def actions_of(self, turn: object) -> list[int]:
        """The actions that play a turn, or the rest of a 5D turn, from here."""
        return self._episode.actions_of(turn_text(turn))

    def describe(self, action: int) -> str:
        """The square, cell or choice that an action names."""
        return self._episode.describe(action)

    def board(self) -> AnyBoard:
        """A copy of the game with fresh dice. Its `move_stack` has the moves that the actions have made."""
        return wrap(with_fresh_dice(self._episode.game()))

    def copy(self, *, seed: int | None = None) -> Self:
        """The copy has dice of its own: those of *seed*, or new ones that follow from this game's seed."""
        if seed is None:
            seed = derived_seed(self._seed, self._copies)
            self._copies += 1
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _episode=self._episode.clone(), _seed=_names.as_seed(seed), _copies=0)
        twin._episode.reseed(twin._seed)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return self._settings.pickled(
            self._episode.store(), chance_nodes=self._chance_nodes, seed=self._seed, copies=self._copies
        )

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._settings, self._chance_nodes = EpisodeSettings.of_pickled(stored), stored["chance_nodes"]
        self._episode = self._settings.open(chance_nodes=self._chance_nodes).restored(stored["state"])
        self._seed, self._copies = stored.get("seed", derived_seed(stored["state"])), stored.get("copies", 0)

    def __str__(self) -> str:
        chosen = " ".join(map(self.describe, self._episode.choices()))
        return f"{self.board()}\nChosen: {chosen}" if chosen else str(self.board())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()
