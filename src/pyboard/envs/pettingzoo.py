"""Both games as PettingZoo AEC environments."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyboard._errors import missing_extra
from pyboard.actions import Episode
from pyboard.envs._spaces import observation_space

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise missing_extra("envs") from None

__all__ = ["env"]


class _Environment(AECEnv):
    def __init__(self, game: str, render_mode: str | None, rules: dict[str, Any]) -> None:
        super().__init__()
        self._episode = episode = Episode(game, **rules)
        self._seeds = np.random.default_rng()
        self.metadata = {"name": f"pyboard_{game}_v1", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(episode.seats)]
        self.action_spaces = {agent: spaces.Discrete(episode.action_count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: observation_space(game, episode.observation_shape, episode.action_count)
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._episode.reset(int(self._seeds.integers(2**63)))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._update()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = self._episode.legal_mask() & (agent == self.agent_selection)
        return {"observation": self._episode.observe(), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._episode.finished or self._episode.truncated:
            self._was_dead_step(action)
            return
        self._episode.step(-1 if action is None else action)
        self._update()
        self._accumulate_rewards()

    def render(self) -> str | None:
        return str(self._episode.board()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _update(self) -> None:
        self.agent_selection = self.agents[self._episode.seat_to_move]
        self.rewards = dict(zip(self.agents, self._episode.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, self._episode.finished)
        self.truncations = dict.fromkeys(self.agents, self._episode.truncated)


def env(game: str, *, render_mode: str | None = None, **rules: Any) -> Any:
    """*game* is "chess5d" or "gype", with the rules of `Batch`. An agent acts several times in one turn."""
    return OrderEnforcingWrapper(_Environment(game, render_mode, rules))
