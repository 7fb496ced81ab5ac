"""What every game's network is made of. src/core/network has the twins in integers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.data import Array, Positions

# What 1.0 is in the file, and the limits of the engine's layers.
VALUE_UNIT, WEIGHT_UNIT = 256, 1024
MOST_ACTIVATION, MOST_EMBEDDED = 1023 / VALUE_UNIT, 511 / VALUE_UNIT


def activate(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, MOST_ACTIVATION)


def integers(values: Tensor, unit: float) -> Array:
    return (values.detach() * unit).round().clamp(-32767, 32767).to(torch.int16).numpy()


def dense(weight: Tensor, bias: Tensor) -> Array:
    # The engine rounds a sum down, so its bias has half a unit more.
    return np.vstack([integers(weight.T, WEIGHT_UNIT), integers(bias + 0.5 / VALUE_UNIT, VALUE_UNIT)])


def undense(tensor: Array) -> tuple[Tensor, Tensor]:
    """The weights and the biases that `dense` has stored."""
    stored = torch.tensor(tensor)
    return stored[:-1].T / WEIGHT_UNIT, (stored[-1] - 0.5) / VALUE_UNIT


def _sum_by_group(table: Tensor, members: Array, groups: Array, count: int) -> Tensor:
    """*groups* must be sorted."""
    firsts = np.searchsorted(groups, np.arange(count, dtype=groups.dtype))
    return functional.embedding_bag(
        torch.from_numpy(members.astype(np.int64)), table.contiguous(), torch.from_numpy(firsts), mode="sum"
    )


class RowSums(torch.autograd.Function):
    """An embedding bag. Its gradient is one too, and as such takes a fifth of the time of PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Array, boards: Array, board_count: int) -> Tensor:
        context.pairs = rows, boards, len(table)
        return _sum_by_group(table.detach(), rows, boards, board_count)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        rows, boards, row_count = context.pairs
        order = np.argsort(rows, kind="stable")
        return _sum_by_group(gradient, boards[order], rows[order], row_count), None, None, None


def head_odds(sums: Tensor, output: nn.Linear) -> Tensor:
    """The first lane also counts as it is, so that a lead never stops growing."""
    return output(activate(sums))[:, 0] + sums[:, 0]


@torch.no_grad()
def sharpen_head(output: nn.Linear, sources: list[Tensor], factor: float) -> None:
    """Multiply what `head_odds` gives. *sources* are the weights and biases of its sums."""
    output.weight[0, 1:] *= factor
    for source in sources:
        source[0] *= factor


class Model(nn.Module, ABC):
    """A game's network in floating point. Its `forward` gives *odds*: logarithms, in the targets' shape."""

    game: str
    # There are far more of these than games can tell apart, so they decay faster.
    details: Tensor

    @staticmethod
    @abstractmethod
    def forecasts(positions: Positions) -> Array:
        """The chances that the search gave."""

    @staticmethod
    @abstractmethod
    def set_targets(positions: Positions, foresight: float) -> None:
        """*positions* must be whole games of one engine."""

    @abstractmethod
    def loss(self, odds: Tensor, targets: Array) -> Tensor: ...

    @abstractmethod
    def chances(self, odds: Tensor) -> Array: ...

    @abstractmethod
    def lead(self, odds: Tensor) -> Array:
        """The logarithm of the mover's odds against the next seat."""

    @abstractmethod
    def sharpen(self, head: int, factor: float) -> None:
        """Multiply the odds that one head gives."""

    def heads_of(self, positions: Positions) -> Array:
        return np.zeros(len(positions), int)

    @abstractmethod
    def tensors(self, chances: Array, results: Array) -> list[Array]:
        """As the file holds them. *chances* are its own, in positions that had these *results*."""

    @abstractmethod
    def start_from(self, tensors: list[Array]) -> None:
        """Take the weights of a file whose widths it was made with."""
