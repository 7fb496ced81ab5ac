"""Many games against a built-in player, as one Gymnasium vector environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyboard._errors import InputError, missing_extra
from pyboard.batch import Batch
from pyboard.envs._spaces import observation_space

try:
    from gymnasium import spaces, vector
except ImportError:
    raise missing_extra("envs") from None

__all__ = ["VectorEnv"]

_MOST_IDLE_GAMES = 100


class VectorEnv(vector.VectorEnv):
    """The agent has one *seat*, and *opponent* plays the others, as in `Batch.play`.

    In Gype, each step's reward also gets *progress_reward* times the agent's gain in progress. A game
    that ends starts again in the same step, and `info["final_obs"]` has its last observation.
    """

    def __init__(
        self,
        game: str,
        num_envs: int,
        *,
        opponent: str = "random",
        skill: int = 20,
        nodes: int = 1000,
        seat: int = 0,
        progress_reward: float = 0.0,
        threads: int = 1,
        **rules: Any,
    ) -> None:
        self._batch = batch = Batch(game, num_envs, threads=threads, **rules)
        if not 0 <= seat < batch.seats or (progress_reward and game != "gype"):
            raise InputError(f"the seats are 0 to {batch.seats - 1}, and only Gype has a progress_reward")
        self._opponent: dict[str, Any] = {"player": opponent, "skill": skill, "nodes": nodes}
        self._seat, self._progress_reward = seat, progress_reward
        # A wrong opponent fails here, and not in the middle of a step.
        batch.play(np.zeros(batch.size, np.bool_), **self._opponent)
        self.metadata = {"autoreset_mode": vector.AutoresetMode.SAME_STEP}
        self.num_envs = batch.size
        self.single_observation_space = observation_space(game, batch.observation_shape, batch.action_count)
        self.single_action_space = spaces.Discrete(batch.action_count)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, batch.size)
        self.action_space = vector.utils.batch_space(self.single_action_space, batch.size)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=None if seed is None else int(seed))
        self._batch.reset(self.np_random.integers(2**63))
        self._open_games()
        return self._observe(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        rewards, ends = -self._progress(), np.zeros(self.num_envs, np.int8)
        last_seen = np.full(self.num_envs, None)
        gains, new_ends, seats = self._batch.step(actions)
        while True:
            if len(ended := np.flatnonzero(new_ends)):
                ends[ended] = new_ends[ended]
                rewards[ended] += gains[ended, self._seat] + self._progress(final=True)[ended]
                for index, planes in zip(ended, self._batch.observe_final()[ended], strict=True):
                    last_seen[index] = {
                        "observation": planes,
                        "action_mask": np.zeros(self._batch.action_count, np.int8),
                    }
            if not (waiting := (seats != self._seat) & (ends == 0)).any():
                break
            gains, new_ends, seats = self._batch.play(waiting, **self._opponent)
        rewards += np.where(ends == 0, self._progress(), 0)
        self._open_games()
        info = (
            {"final_obs": last_seen, "_final_obs": ends != 0, "final_info": {}, "_final_info": ends != 0}
            if ends.any()
            else {}
        )
        return self._observe(), rewards, ends == 1, ends == 2, info

    def _progress(self, *, final: bool = False) -> NDArray[np.float64]:
        if not self._progress_reward:
            return np.zeros(self.num_envs)
        return self._progress_reward * self._batch.progress(final=final)[:, self._seat].astype(np.float64)

    def _open_games(self) -> None:
        """Plays the turns before the agent's first."""
        for _ in range(_MOST_IDLE_GAMES):
            if not (waiting := self._batch.seats_to_move() != self._seat).any():
                return
            self._batch.play(waiting, **self._opponent)
        raise InputError("the games end before the agent's first turn")

    def _observe(self) -> dict[str, NDArray[np.int8]]:
        return {
            "observation": self._batch.observe().copy(),
            "action_mask": self._batch.legal_mask().astype(np.int8),
        }
