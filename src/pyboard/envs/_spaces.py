"""What an agent observes, as Gymnasium describes it."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyboard._errors import missing_extra

try:
    from gymnasium import spaces
except ImportError:
    raise missing_extra("envs") from None


def observation_space(game: str, shape: tuple[int, ...], action_count: int) -> Any:
    return spaces.Dict(
        observation=spaces.Box(0, 1 if game == "gype" else 127, shape, np.int8),
        action_mask=spaces.Box(0, 1, (action_count,), np.int8),
    )
