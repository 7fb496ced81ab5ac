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

    In Gype, each step's reward also gets *progress_reward* times the agent's gain in progress.

    *autoreset_mode* is Gymnasium's. By default a game that ends starts again in the same step, and
    `info["final_obs"]` has its last observation. Gymnasium's observation wrappers need `NEXT_STEP`.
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
        autoreset_mode: str | vector.AutoresetMode = vector.AutoresetMode.SAME_STEP,
        **rules: Any,
    ) -> None:
        self._batch = batch = Batch(game, num_envs, threads=threads, **rules)
        if not 0 <= seat < batch.seats or (progress_reward and game != "gype"):
            raise InputError(f"the seats are 0 to {batch.seats - 1}, and only Gype has a progress_reward")
        self._opponent: dict[str, Any] = {"player": opponent, "skill": skill, "nodes": nodes}
        self._seat, self._progress_reward = seat, progress_reward
        # A wrong opponent fails here, and not in the middle of a step.
        batch.play(np.zeros(batch.size, np.bool_), **self._opponent)
        try:
            self.autoreset_mode = vector.AutoresetMode(autoreset_mode)
        except ValueError:
            raise InputError("the autoreset_mode is one of gymnasium.vector.AutoresetMode") from None
        self.metadata = {"autoreset_mode": self.autoreset_mode}
        # The batch starts a game again at once, but these still show how the last one ended.
        self._has_ended = np.zeros(batch.size, np.bool_)
        self._last_planes = np.zeros((batch.size, *batch.observation_shape), np.int8)
        self.num_envs = batch.size
        self.single_observation_space = observation_space(game, batch.observation_shape, batch.action_count)
        self.single_action_space = spaces.Discrete(batch.action_count)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, batch.size)
        self.action_space = vector.utils.batch_space(self.single_action_space, batch.size)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=None if seed is None else int(seed))
        dice = self.np_random.integers(2**63)
        if options is None or "reset_mask" not in options:
            self._batch.reset(dice)
            self._has_ended[:] = False
        else:
            self._restart(np.asarray(options["reset_mask"]), dice)
        self._open_games()
        return self._observe(), {}

    def _restart(self, mask: NDArray[Any], dice: int) -> None:
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise InputError(f"the reset_mask needs a bool for each of the {self.num_envs} games")
        starts, chosen = self._batch.copy(), np.flatnonzero(mask)
        starts.reset(dice)
        self._batch.copy_games(chosen, chosen, starts)
        self._has_ended[mask] = False

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if self.autoreset_mode == vector.AutoresetMode.DISABLED and self._has_ended.any():
            raise InputError(f"game {self._has_ended.argmax()} has ended: reset it before the next step")
        rewards, ends = -self._progress(), np.zeros(self.num_envs, np.int8)
        gains, new_ends, seats = self._batch.step(actions, ~self._has_ended)
        while True:
            if len(ended := np.flatnonzero(new_ends)):
                ends[ended] = new_ends[ended]
                rewards[ended] += gains[ended, self._seat] + self._progress(final=True)[ended]
                self._last_planes[ended] = self._batch.observe_final()[ended]
            if not (waiting := (seats != self._seat) & (ends == 0)).any():
                break
            gains, new_ends, seats = self._batch.play(waiting, **self._opponent)
        rewards += np.where(ends == 0, self._progress(), 0)
        self._open_games()
        info = {}
        if self.autoreset_mode != vector.AutoresetMode.SAME_STEP:
            self._has_ended = ends != 0
        elif ends.any():
            info = self._final_info(ends != 0)
        return self._observe(), rewards, ends == 1, ends == 2, info

    def _final_info(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        last_seen = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            last_seen[index] = {
                "observation": self._last_planes[index].copy(),
                "action_mask": np.zeros(self._batch.action_count, np.int8),
            }
        return {"final_obs": last_seen, "_final_obs": ended, "final_info": {}, "_final_info": ended.copy()}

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
        planes, mask = self._batch.observe().copy(), self._batch.legal_mask().astype(np.int8)
        planes[self._has_ended], mask[self._has_ended] = self._last_planes[self._has_ended], 0
        return {"observation": planes, "action_mask": mask}
